"""The fitted model that tells standing rules from other sentences."""
