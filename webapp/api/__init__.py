"""The HTTP API: the functions behind the pages, for scripts."""
