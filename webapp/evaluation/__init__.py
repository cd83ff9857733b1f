"""A run's model scored against a text that somebody has segmented."""
