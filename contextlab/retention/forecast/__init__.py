"""The fitted probability that a name or a line will be used in the coming calls."""
