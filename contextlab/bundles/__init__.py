"""Recipes, item constructors, the answer key and the simulated workspace."""
