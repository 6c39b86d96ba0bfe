description: A rolling summary, with all that it replaces in a store.
policy: rolling-summary
store: true
session_options: {tail: 0.9}
