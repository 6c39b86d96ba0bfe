"""The product: the typed policy, the agent loop that runs it, and the ways back to what left."""
