description: Pinned facts, a word-for-word tail, and the rest summarised once.
policy: pinned-facts
session_options: {tail: 0.9, pinned: 0.1}
