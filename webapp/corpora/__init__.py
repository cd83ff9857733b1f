"""Texts as people bring them: uploads, their documents and metadata."""
