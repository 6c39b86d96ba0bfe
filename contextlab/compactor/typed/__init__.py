"""Typed retention: one module for each class, and the order in which they get room."""
