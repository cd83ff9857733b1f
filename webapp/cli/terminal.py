"""What commands write: tables on standard output, progress and messages on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from analysis.messages import Progress

if TYPE_CHECKING:
    import polars as pl


def say(message: object) -> None:
    click.echo(str(message), err=True)


def print_table(table: "pl.DataFrame") -> None:
    click.echo(table.write_csv().encode(), nl=False)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that shows only on a terminal."""
    from tqdm import tqdm

    layout = "{desc:<28} {percentage:3.0f}% {bar} {elapsed}"
    with tqdm(total=1.0, bar_format=layout, leave=False, disable=None) as bar:

        def show(stage: str, done: float) -> None:
            bar.n = done
            bar.set_description_str(stage)

        yield show
