"""Which words set authors, works or any other groups apart."""
