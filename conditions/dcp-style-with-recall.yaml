description: DCP-style pruning, with all that leaves in a store.
policy: dcp-style
store: true
