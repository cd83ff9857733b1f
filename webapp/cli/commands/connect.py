from pathlib import Path
from typing import Any

import click

from analysis.messages import InputError, reported
from webapp.cli.dating import dated_input_options, index_inputs, reigns_given
from webapp.cli.options import FILE
from webapp.cli.terminal import print_table, progress_bar, say


@click.command()
@dated_input_options
@click.option("--roots", type=FILE, help="A list of roots, one on each line.")
@click.option("--root", "typed", multiple=True, help="A root, usually of three characters.")
@click.option("--from", "first", metavar="DATE", help="Leave out what is earlier.")
@click.option("--to", "last", metavar="DATE", help="Leave out what is later.")
@click.option(
    "--vector",
    type=click.Choice(["FT", "DFT", "CFT"], case_sensitive=False),
    help="Compare counts, their differences or their ratios. [default: to suit the root]",
)
def connect(
    roots: Path | None,
    typed: tuple[str, ...],
    first: str | None,
    last: str | None,
    vector: str | None,
    **options: Any,
) -> None:
    """Grow each root into the phrases that rise and fall with it, as CSV.

    A root's best phrase comes first, then its alternatives. A root may be in either script,
    and `count` is the phrase's occurrences in both.
    """
    from analysis import trends
    from analysis.corpus import read_word_list

    if not roots and not typed:
        raise click.UsageError("Give a list with --roots FILE, or a root with --root.")
    sought = [*typed, *(entry.word for entry in (read_word_list(roots) if roots else ()))]
    found = {}
    with progress_bar() as progress:
        reigns = reigns_given(options)
        index = index_inputs(options, reigns, progress)
        window = trends.between(index, first, last, reigns)
        for root in reported(sought, progress, "Connecting"):
            try:
                found[root] = trends.connect(index, root, window=window, vector=vector)
            except InputError as refusal:
                say(refusal)
    print_table(trends.phrase_table(found))
