from pathlib import Path
from typing import Any

import click

from webapp.cli.options import (
    FOLDER,
    discovery_arguments,
    discovery_options,
    input_options,
    read_inputs,
)
from webapp.cli.terminal import progress_bar, say


@click.command()
@input_options
@click.option("--out", metavar="RUN", type=FOLDER, required=True, help="The folder to write.")
@discovery_options
def discover(out: Path, **options: Any) -> None:
    """Find the words in files, folders or zips, and segment them.

    Leaves words.csv and segmented.txt in RUN, beside the files that other commands read.
    """
    import analysis

    with progress_bar() as progress:
        corpus = read_inputs(options, progress)
        run = analysis.discover(corpus, progress=progress, **discovery_arguments(options))
        progress("Saving", 1.0)
        run.save(out)
    for notice in run.notices:
        say(notice)
    say("{words:,} words in {characters:,} characters: ".format(**run.summary) + str(out))
