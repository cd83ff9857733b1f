from pathlib import Path

import click

from analysis.context.settings import BASKET_UNITS, MIN_BASKETS, MIN_CONFIDENCE, WINDOW_CHARACTERS
from webapp.cli.options import FILE, run_argument
from webapp.cli.terminal import print_table, progress_bar, say


@click.command()
@run_argument
@click.option(
    "--words", type=FILE, multiple=True, required=True, help="A list of items, such as names."
)
@click.option(
    "--unit",
    type=click.Choice(BASKET_UNITS, case_sensitive=False),
    default=BASKET_UNITS[0],
    show_default=True,
    help="What a basket is.",
)
@click.option("--window", default=WINDOW_CHARACTERS, show_default=True, help="In characters.")
@click.option("--min-count", default=MIN_BASKETS, show_default=True, help="In baskets.")
@click.option("--rules", is_flag=True, help="Print association rules instead.")
@click.option("--min-confidence", default=MIN_CONFIDENCE, show_default=True, help="Of a rule.")
@click.option("--pairs", is_flag=True, help="Print every two words that share a basket instead.")
@click.option("--near", metavar="TEXT", multiple=True, help="Pairs only in paragraphs with this.")
def themes(
    run_folder: Path,
    words: tuple[Path, ...],
    unit: str,
    window: int,
    min_count: int,
    rules: bool,
    min_confidence: float,
    pairs: bool,
    near: tuple[str, ...],
) -> None:
    """Find which of the listed words occur together.

    Prints words,count,significance as CSV; with --rules, if,then,count,support,confidence,lift;
    and with --pairs, first,second,count,adjacent,citation,passage.
    """
    if rules and pairs:
        raise click.UsageError("Give --rules or --pairs, not both.")
    if near and not pairs:
        raise click.UsageError("--near needs --pairs.")

    from analysis.context.themes import (
        Evidence,
        baskets_of,
        contents_of,
        find_rules,
        find_themes,
        tables,
    )
    from analysis.corpus import read_word_list
    from analysis.messages import format_truncated_list
    from analysis.results import Run

    run = Run.open(run_folder)
    entries = [entry.word for path in words for entry in read_word_list(path)]
    baskets = baskets_of(run, entries, unit, window)
    if absent := baskets.mentions.absent:
        say(f"Listed words that the text lacks ({len(absent):,}): {format_truncated_list(absent)}")
    with progress_bar() as progress:
        if rules:
            table = tables.flat_rules(find_rules(run, baskets, min_count, min_confidence))
        elif pairs:
            found = contents_of(run, baskets, min_count)
            evidence = Evidence(run, found, near)
            table = evidence.cited(evidence.pairs())
        else:
            table = tables.flat_themes(find_themes(run, baskets, min_count, progress))
    say(f"{len(baskets.words):,} listed words are in {len(baskets.starts):,} baskets.")
    if table.is_empty() and not pairs:
        say("None occur together more than by chance. That needs more words or more text.")
    print_table(table)
