#!/usr/bin/env python
"""Django's administrative commands. `topwords serve` is the usual way to start the application."""

import os

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "webapp.settings")
    execute_from_command_line()
