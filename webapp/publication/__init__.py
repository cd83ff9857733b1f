"""What a paper needs of a run: a methods paragraph, and a bundle that others reproduce."""
