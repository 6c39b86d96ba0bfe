"""The fitted models that tell rules, and facts worth keeping, from other sentences."""
