from pathlib import Path

import click

from analysis.context.settings import DIMENSIONS, EMBEDDED_WORDS, MAPPED_WORDS
from webapp.cli.options import FILE, run_argument
from webapp.cli.terminal import print_table, progress_bar


@click.command()
@run_argument
@click.option(
    "--top", type=click.IntRange(1), help=f"How many words to map. [default: {MAPPED_WORDS}]"
)
@click.option("--words", type=FILE, help="Map the words of this list instead.")
@click.option("--by", metavar="FIELD", help="Map the top words of each author, or other group.")
@click.option("--embed", "size", default=EMBEDDED_WORDS, show_default=True, help="Words to embed.")
@click.option("--dimensions", default=DIMENSIONS, show_default=True)
@click.option("--vectors", type=Path, metavar="FILE", help="Write the vectors in word2vec format.")
def map(
    run_folder: Path,
    top: int | None,
    words: Path | None,
    by: str | None,
    size: int,
    dimensions: int,
    vectors: Path | None,
) -> None:
    """Place words in a plane so that those used alike lie together.

    Prints word,x,y as CSV. With --by, it adds the group that uses each word most.
    """
    if words and by:
        raise click.UsageError("Give --words or --by, not both.")

    from analysis.context import maps, vocabulary
    from analysis.corpus import read_word_list
    from analysis.drafts import whole_file
    from analysis.results import Run

    run = Run.open(run_folder)
    if words:
        chosen = vocabulary.listed_words(run, (entry.word for entry in read_word_list(words)))[:top]
    elif by:
        chosen = maps.top_words_of_groups(run, by, top or MAPPED_WORDS)
    else:
        chosen = vocabulary.top_words(run, top or MAPPED_WORDS)
    with progress_bar() as progress:
        embedding = maps.embed(run, size, dimensions, progress)
        points = maps.word_map(run, embedding, chosen, progress).points.select("word", "x", "y")
    if vectors:
        with whole_file(vectors) as file:
            embedding.write_word2vec(run, file)
    print_table(points.with_columns(maps.keenest_groups(run, by, chosen)) if by else points)
