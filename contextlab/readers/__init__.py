"""A view, a question and tools in; an answer out."""
