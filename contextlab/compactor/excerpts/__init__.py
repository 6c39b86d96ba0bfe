"""Shrinking bulky text by choosing exact pieces of it, one module for each shape."""
