from pathlib import Path

import click

from webapp.cli.options import FILE, run_argument
from webapp.cli.terminal import print_table, say


@click.command()
@run_argument
@click.option(
    "--examples",
    type=FILE,
    multiple=True,
    required=True,
    help="A list of word,kind. A list of bare words takes its file's name as their kind.",
)
@click.option("--rejected", type=FILE, multiple=True, help="A list of word,kind that are wrong.")
@click.option("--rules", is_flag=True, help="Also print the numbers and dates, with a score of 1.")
def kinds(
    run_folder: Path, examples: tuple[Path, ...], rejected: tuple[Path, ...], rules: bool
) -> None:
    """Suggest a kind for every word, from about ten examples of each kind.

    Prints word,kind,score as CSV, surest first, without the examples.
    """
    import polars as pl

    from analysis.context.kinds import kept_profiles, rule_kinds, suggest_kinds
    from analysis.messages import InputError
    from analysis.results import Run

    run, right, wrong = Run.open(run_folder), _pairs(examples), _pairs(rejected)
    profiles = kept_profiles(run, run_folder / "kinds")
    try:
        table, notices = suggest_kinds(run, right, wrong, profiles)
    except InputError as error:
        raise click.ClickException(f"{', '.join(map(str, examples))}: {error}") from error
    for notice in notices:
        say(notice)
    if rules:
        told = rule_kinds(run).join(run.dictionary, on="id", maintain_order="left")
        told = told.filter(pl.col("count") > 0).select("id", "word", "kind", score=1.0)
        table = pl.concat([told, table]).unique("id", keep="first", maintain_order=True)
    print_table(table.drop("id"))


def _pairs(paths: tuple[Path, ...]) -> list[tuple[str, str]]:
    from analysis.corpus import read_word_list

    pairs: list[tuple[str, str]] = []
    for path in paths:
        entries = read_word_list(path)
        has_kinds = any(entry.kind for entry in entries)
        pairs += entries if has_kinds else [(entry.word, path.stem) for entry in entries]
    return pairs
