"""OpenAI and Anthropic clients behind one protocol, and the call cache."""
