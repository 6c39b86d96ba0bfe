description: Pinned facts, a word-for-word tail, and the rest summarised once.
policy: pinned-facts
