from pathlib import Path

import click

from analysis.messages import InputError
from webapp.cli.options import FILE, run_argument
from webapp.cli.terminal import progress_bar, say


@click.command()
@run_argument
@click.option("--format", "name", metavar="FORMAT", required=True, help="One of those above.")
@click.option("--out", metavar="FILE", type=Path, required=True, help="The file to write.")
@click.option("--kinds", type=FILE, multiple=True, help="A word list with kinds, such as person.")
def export(run_folder: Path, name: str, out: Path, kinds: tuple[Path, ...]) -> None:
    """Write a run's words or segmented text for another tool.

    \b
    words-csv        the word table
    all-words-csv    the same with the tentative words
    sentences-csv    a row a sentence (also: csv)
    tokens-csv       a row a token
    xlsx             words, sentences and documents for Excel
    spaced-text      for Voyant and AntConc (also: txt)
    markus-keywords  a word a line
    markus-lists     a keyword list for each kind, in a zip
    markus-html      tagged files for MARKUS (also: markus)
    docuxml          for DocuSky
    tei              TEI P5
    conllu           CoNLL-U
    jieba            a jieba dictionary

    If FILE ends in .zip, spaced-text, markus-html and tei write a file for each document.
    """
    from analysis.corpus import read_word_list
    from analysis.results import Run
    from analysis.results.exports import format_named

    chosen, run = format_named(name), Run.open(run_folder)
    given: dict[str, str] = {}
    for path in kinds:
        entries = {word: kind for word, kind in reversed(read_word_list(path)) if kind}
        if not entries:
            raise InputError("{file} gives no kinds. Write word,kind on each line.", file=str(path))
        given = entries | given
    with progress_bar() as progress:
        written = chosen.write(run, out, kinds=given, progress=progress)
    if written != out:
        say("There are more rows than Excel can open, so they are in several files in a zip.")
    say(f"{chosen.label}: {written}")
