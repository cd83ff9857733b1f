"""Django's `makemessages`, taught this project's layout and the ways in which `analysis` speaks."""

from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import makemessages

SOURCES = ("analysis", "templates", "webapp")
# The name of a function, and which of its arguments is English that a page may show.
KEYWORDS = ("Message", "InputError", "NotADateError", "translatable", "progress", "reported:3")


class Command(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={keyword}" for keyword in KEYWORDS),
    ]
    # A guess from a similar sentence is usually wrong, and is easily taken for a translation.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(
            all=True,
            extensions=["html", "py"],
            ignore_patterns=["cli"],  # The command line speaks English.
            add_location="file",
            no_obsolete=True,
            no_wrap=True,
        )

    def find_files(self, root: str) -> list[Any]:
        find = super().find_files
        return [file for folder in SOURCES for file in find(f"{root}/{folder}")]
