# Dollars for a million tokens, of a mid-sized model with explicit prompt caching. Copy this file to edit it.
input: 3.00
output: 15.00
cache_read: 0.30
cache_write: 3.75
summariser_input: 3.00
summariser_output: 15.00

# A cached prefix is gone after this many seconds without use.
cache_seconds: 300
# A shorter prefix is not cached.
cache_minimum: 1024
