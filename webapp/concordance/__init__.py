"""Keyword-in-context lines, and a page for each word."""
