"""One thin module for each agent framework and coding agent."""
