description: Pinned facts, with all that leaves in a store.
policy: pinned-facts
store: true
session_options: {tail: 0.9, pinned: 0.1}
