description: The same summariser on every item. Extractive unless a model is given.
policy: uniform-summary
session_options: {smallest: 200}
