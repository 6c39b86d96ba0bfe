"""Splitting messages into items, the six properties and the five classes."""
