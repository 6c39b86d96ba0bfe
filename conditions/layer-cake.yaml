description: Five layers, cheapest first, with a store, a keep-list, a recall canary and a circuit breaker.
policy: layer-cake
store: true
session_options: {tail: 0.9, output: 8000}
