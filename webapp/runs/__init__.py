"""Runs: starting one, its word table and its downloads."""
