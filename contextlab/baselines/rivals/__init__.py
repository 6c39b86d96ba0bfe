"""Policies that people use, each a short composition of the shared steps."""
