"""The `topwords` command. Each module in `commands` is the subcommand of its name.

Those modules import the library inside their functions, so that `--help` answers at once.
"""

import atexit
import gc
import importlib
import pkgutil
from typing import Any

import click

from analysis import __version__
from analysis.messages import InputError
from webapp.cli import commands


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return getattr(importlib.import_module(f"{commands.__name__}.{cmd_name}"), cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has seen enough.
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands)
@click.version_option(__version__)
def main() -> None:
    """Find the words, names and titles in classical texts, with no dictionary."""
    # Importing numba makes a million objects and no garbage. Searching them, then and again at
    # exit, would take a tenth of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
