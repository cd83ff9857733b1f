"""What people decide about a run’s words and boundaries, and running again with it."""
