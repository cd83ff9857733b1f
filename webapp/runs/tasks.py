"""The jobs of this app. They import the engine only when they run, to keep start-up quick."""

import shutil
from typing import TYPE_CHECKING, Any

from django.dispatch import Signal, receiver
from django.utils.translation import gettext_noop

from analysis.messages import Progress
from webapp.files import datafolder
from webapp.files.filenames import file_stem
from webapp.jobs.discarding import leaving_nothing_if_deleted
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue
from webapp.runs.models import Export, Run
from webapp.wordlists.models import WordList
from webapp.wordlists.tasks import imported

if TYPE_CHECKING:
    from analysis import results

SAVING = gettext_noop("Saving the results")
DISCOVERY_SHARE = 0.92
RUNS_TO_PREPARE = 3

# Sent by the worker with `run`, once its results are saved and before any page can ask for them.
computed = Signal()


@job_kind("runs.discover", Queue.LONG)
def discover(job: Job, progress: Progress, run_id: int) -> None:
    from webapp.runs import inputs

    run = Run.objects.get(pk=run_id)
    with leaving_nothing_if_deleted(run):
        result = compute(run, inputs.arguments(run), progress)
        with job.finishing():
            Run.objects.filter(pk=run_id).update(summary=result.summary)
        inputs.discard(run)


def compute(run: Run, arguments: dict[str, Any], progress: Progress) -> "results.Run":
    """Discovers with these arguments, and fills the run's folder."""
    from analysis import results
    from webapp.runs import word_kinds

    result = results.discover(
        **arguments, progress=lambda stage, done: progress(stage, done * DISCOVERY_SHARE)
    )
    progress(SAVING, DISCOVERY_SHARE)
    shutil.rmtree(run.result_folder, ignore_errors=True)  # From an interrupted attempt.
    result.save(run.result_folder)
    datafolder.flush(run.result_folder)
    word_kinds.prepare(run, list(WordList.objects.visible_to(run.owner)))
    computed.send_robust(Run, run=run)
    return result


@receiver(imported)
def prepare_recent_runs(word_list: WordList, **kwargs: Any) -> None:
    """Matching a long list takes a second, which is better spent before a page asks."""
    from webapp.runs import word_kinds

    finished = Run.objects.visible_to(word_list.owner).filter(job__state=Job.State.DONE)
    for run in finished[:RUNS_TO_PREPARE]:
        with leaving_nothing_if_deleted(run):
            word_kinds.prepare(run, [word_list])


@job_kind("runs.export", Queue.SHORT)
def export(job: Job, progress: Progress, export_id: int) -> None:
    write_export(Export.objects.get(pk=export_id), progress)


def write_export(export: Export, progress: Progress) -> None:
    from analysis.results.exports import FORMATS
    from webapp.runs import exclusions, word_kinds

    run, chosen = export.run, FORMATS[export.format]
    stem = f"{file_stem(run.name)} - {export.format.removesuffix('-' + chosen.suffix[1:])}"
    with leaving_nothing_if_deleted(run), leaving_nothing_if_deleted(export):
        path = chosen.write(
            run.result,
            export.folder / (stem + chosen.suffix),
            kinds=word_kinds.by_word(run, export.owner),
            untagged_ids=exclusions.find_excluded_ids(run).to_list(),
            progress=progress,
        )
        export.record_file(path)
