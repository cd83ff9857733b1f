from pathlib import Path

import click

from webapp.cli.options import run_argument
from webapp.cli.terminal import say


@click.command()
@run_argument
@click.option("--by", "field", metavar="FIELD", required=True, help="Such as author, or title.")
@click.option("--group", "among", multiple=True, help="Compare only these values of the field.")
@click.option("--top", type=click.IntRange(1), help="Only each group's first so many words.")
@click.option("--min-length", type=click.IntRange(1), default=1, help="2 omits single characters.")
@click.option("--details", is_flag=True, help="Add the log ratio and the rates behind it.")
def compare(
    run_folder: Path,
    field: str,
    among: tuple[str, ...],
    top: int | None,
    min_length: int,
    details: bool,
) -> None:
    """Find the words that set each group of documents apart.

    Prints group,word,count,relative_frequency,keyness as CSV, with each group's most distinctive
    words first. Keyness is the log-likelihood ratio: positive for overuse, negative for underuse.
    """
    import polars as pl

    from analysis.context.comparison import COLUMNS, DETAILS, Comparison
    from analysis.results import Run

    comparison = Comparison(Run.open(run_folder), field, among)
    if comparison.left_out:
        say(f"Documents left out for having no {field}: {comparison.left_out:,}.")
    for number, table in enumerate(comparison.tables()):
        rows = table.filter(pl.col("length") >= min_length)
        if top:
            rows = rows.group_by("group", maintain_order=True).head(top)
        rows = rows.select(COLUMNS + DETAILS if details else COLUMNS)
        click.echo(rows.write_csv(include_header=number == 0).encode(), nl=False)
