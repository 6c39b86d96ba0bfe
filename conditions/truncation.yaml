description: Drops the oldest messages.
policy: truncation
