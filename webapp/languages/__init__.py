"""Upkeep of the catalogues in webapp/locale."""
