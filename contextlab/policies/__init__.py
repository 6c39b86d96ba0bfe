"""One module for each way to reduce a context."""
