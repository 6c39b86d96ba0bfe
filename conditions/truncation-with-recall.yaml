description: Drops the oldest messages into a store, and keeps one searchable pointer to them.
policy: truncation
store: true
