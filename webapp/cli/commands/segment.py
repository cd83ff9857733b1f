from pathlib import Path
from typing import Any

import click

from analysis.discovery import stages
from analysis.messages import InputError
from webapp.cli.options import FOLDER, input_options, read_inputs, run_argument, threads_option
from webapp.cli.terminal import progress_bar, say


@click.command()
@run_argument
@input_options
@click.option("--out", metavar="DIR", type=FOLDER, required=True, help="The folder to write.")
@threads_option
def segment(run_folder: Path, out: Path, threads: int | None, **options: Any) -> None:
    """Apply a run's model to other texts, and leave segmented.txt in DIR."""
    from analysis.results import Run, folder

    if folder.holds_run(out):
        raise InputError("{folder} holds a run. Give another folder for --out.", folder=str(out))
    run = Run.open(run_folder)
    with progress_bar() as progress:
        corpus = read_inputs(options, progress)
        progress(stages.SEGMENTING, 0.5)
        segmented = run.segment(corpus, threads)
        out.mkdir(parents=True, exist_ok=True)
        segmented.write(out / "segmented.txt")
    say(f"{len(segmented.tokens.words):,} tokens: {out / 'segmented.txt'}")
