from typing import Any

import click

from webapp.cli.dating import dated_input_options, index_inputs, reigns_given
from webapp.cli.terminal import print_table, progress_bar, say


@click.command()
@dated_input_options
@click.option("--top", type=click.IntRange(1), help="Only so many phrases. [default: all]")
@click.option("--stories", is_flag=True, help="One row for each story, with its other phrases.")
def bursts(top: int | None, stories: bool, **options: Any) -> None:
    """List the phrases that leap on a date, strongest first, as CSV.

    Phrases that tell one story have the same number in the column `story`. `count` is the
    phrase's occurrences during its burst, and `passages` the paragraphs that hold them.
    """
    import polars as pl

    from analysis import trends
    from analysis.trends.burst_counts import BIN_COLUMNS

    with progress_bar() as progress:
        found = trends.bursts(
            index_inputs(options, reigns_given(options), progress), progress=progress
        )
    say(f"Phrases that leap: {len(found):,}. Stories: {found['story'].n_unique():,}.")
    if stories:
        found = trends.stories(found).with_columns(pl.col("others").list.join(" | "))
    table = found.select(pl.exclude(*BIN_COLUMNS, "passages"), "passages")
    print_table(table.head(top or len(table)))
