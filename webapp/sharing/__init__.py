"""Corpora shared with colleagues, and runs published by a link."""
