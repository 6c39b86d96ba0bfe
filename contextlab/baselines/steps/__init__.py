"""The steps that the baselines and rivals are composed of."""
