description: Typed retention, with classes found from the text alone and a store.
policy: typed
store: true
