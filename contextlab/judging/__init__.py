"""Whether a statement still holds in a text."""
