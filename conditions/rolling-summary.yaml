description: One summary of the older history, which the next summary takes in. Extractive unless a model is given.
policy: rolling-summary
session_options: {tail: 0.9}
