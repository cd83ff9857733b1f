"""The segmented text, a page at a time."""
