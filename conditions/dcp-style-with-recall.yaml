description: DCP-style pruning, with all that leaves in a store.
policy: dcp-style
store: true
session_options: {tail: 0.9, protected: 0.1}
