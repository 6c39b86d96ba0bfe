description: Pinned facts, with all that leaves in a store.
policy: pinned-facts
store: true
