"""Survival, task outcomes and cost."""
