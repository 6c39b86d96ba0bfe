description: Drops the oldest messages into a store, and keeps an index of pointers.
policy: truncation
store: true
