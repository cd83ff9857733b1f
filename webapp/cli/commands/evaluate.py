from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from webapp.cli.options import FILE, discovery_arguments, discovery_options, encoding_option
from webapp.cli.terminal import progress_bar, say

if TYPE_CHECKING:
    from analysis.results.evaluation import Evaluation

_ERRORS_SHOWN = 20


@click.command()
@click.argument("gold", metavar="GOLD...", nargs=-1, required=True, type=FILE)
@encoding_option
@click.option("--run", metavar="RUN", type=Path, help="Apply this run's model instead.")
@discovery_options
def evaluate(gold: list[Path], encoding: str | None, run: Path | None, **options: Any) -> None:
    """Segment texts whose words are already marked, and score the result against them.

    GOLD has spaces between its words, with or without /tags, or is CoNLL-U. Its spaces are
    removed first. For words as linguists cut them, give --grain words.
    """
    from analysis.corpus import read_segmented
    from analysis.results import Run, evaluation

    source = click.get_current_context().get_parameter_source
    if run and any(
        source(name) != ParameterSource.DEFAULT for name in options.keys() - {"threads"}
    ):
        raise click.UsageError("A run has its own settings and lists. Give those or --run.")
    lines = [line for path in gold for line in read_segmented(path, encoding=encoding)]
    if run:
        result = evaluation.evaluate_run(Run.open(run), lines, options["threads"])
    else:
        with progress_bar() as progress:
            result = evaluation.evaluate(lines, progress=progress, **discovery_arguments(options))
        for notice in result.run.notices:
            say(notice)
    click.echo(_report(result).encode())


def _report(result: "Evaluation") -> str:
    names = ("precision", "recall", "f1", "unseen_recall", "calibration_error")
    shares = {name: getattr(result, name) for name in names}
    lines = [f"{name}\t{share:.4f}" for name, share in shares.items() if share is not None]
    lines += [f"{name}_tokens\t{getattr(result, name)}" for name in ("gold", "predicted", "unseen")]
    lines += ["", "count\tgold\tpredicted"]
    for gold, predicted, count in result.errors.head(_ERRORS_SHOWN).iter_rows():
        lines.append(f"{count}\t{gold}\t{predicted}")
    lines += ["", "probability\tboundaries\tpredicted\tobserved"]
    for low, high, count, predicted, observed in result.calibration.iter_rows():
        lines.append(f"{low:.1f}-{high:.1f}\t{count}\t{predicted:.3f}\t{observed:.3f}")
    return "\n".join(lines)
