"""The rules of each wire format: how its messages are read into parts, and how they may be changed."""
