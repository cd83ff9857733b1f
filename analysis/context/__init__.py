"""What can be learned from a finished run: kinds, comparison, maps, topics and themes."""
