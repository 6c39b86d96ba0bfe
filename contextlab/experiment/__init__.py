"""The plan, the trial, the oracle, the runner and the result files."""
