from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webapp.cli.options import run_argument
from webapp.cli.terminal import say

if TYPE_CHECKING:
    from analysis.results.commentary import HitCount


def _filters(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, list[str]]:
    filters = defaultdict(list)
    for pair in pairs:
        field, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair} should be a field and a value, as in author=陸游.")
        filters[field].append(value)
    return filters


def _format_summary(count: "HitCount", unit: str) -> str:
    summary = f"Found {count.total:,} {unit}{'s' * (count.total != 1)}"
    if count.in_commentary:
        return f"{summary}, {count.in_commentary:,} of them in commentary"
    return summary + ", commentary included" * (count.total > 0 and count.in_commentary is None)


@click.command()
@run_argument
@click.argument("text")
@click.option("--with", "others", multiple=True, help="Only paragraphs that have this too.")
@click.option("--wildcards", is_flag=True, help="? is any one character, and * up to ten.")
@click.option(
    "--where",
    metavar="FIELD=VALUE",
    multiple=True,
    callback=_filters,
    help="Only documents with this metadata.",
)
@click.option(
    "--sort",
    type=click.Choice(["text", "left", "right"]),
    default="text",
    show_default=True,
    help="Keep the order of the text, or sort by the context on one side.",
)
@click.option(
    "--context",
    type=click.IntRange(0, 10_000),
    default=20,
    show_default=True,
    help="Characters on each side.",
)
@click.option("--out", metavar="FILE", type=Path, help="Write a CSV file for Excel instead.")
def search(
    run_folder: Path,
    text: str,
    others: tuple[str, ...],
    wildcards: bool,
    where: dict[str, list[str]],
    sort: str,
    context: int,
    out: Path | None,
) -> None:
    """Print every occurrence of TEXT with its citation and context, as CSV.

    Finds it in either script and in any variant form, in the commentary too.
    """
    from analysis.results import Run, concordance
    from analysis.results.commentary import count_hits

    run = Run.open(run_folder)
    searches = [concordance.search(run, sought, wildcards=wildcards) for sought in (text, *others)]
    hits = (concordance.together(searches) if others else searches[0]).where(where).sorted(sort)
    summary = _format_summary(count_hits(hits), "passage" if others else "occurrence")
    if out:
        from analysis.results.exports import write_csv

        say(f"{summary}: {write_csv(hits.table(context), out)}")
        return
    for number, part in enumerate(hits.table(context)):
        click.echo(part.write_csv(include_header=number == 0).encode(), nl=False)
    say(f"{summary}.")
