"""What the compactions in a real transcript lost."""
