"""Other projects' compactors, run as they are and held to the budget by the shared steps."""
