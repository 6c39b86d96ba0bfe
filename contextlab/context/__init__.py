"""Messages, wire formats, token counts, and the store for externalised text."""
