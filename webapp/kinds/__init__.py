"""The page on which a few examples teach the kinds of a run's other words."""
