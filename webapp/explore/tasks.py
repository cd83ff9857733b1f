"""Each pipeline as a job."""

import shutil
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.db import transaction

from analysis.messages import Progress
from webapp.accounts.models import User
from webapp.explore.models import Exploration, Pipeline
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue
from webapp.runs.models import Run

if TYPE_CHECKING:
    from analysis.context.stored import Stored
    from analysis.context.topics import Bags


def start(
    user: User, run: Run, pipeline: str, settings: dict[str, Any], words: Sequence[int | str]
) -> Exploration:
    """Queues an exploration. One that was asked for before is not computed again."""
    words = [word if isinstance(word, str) else int(word) for word in words]
    kind = {Pipeline.MAP: lay_out, Pipeline.TOPICS: fit_topics, Pipeline.THEMES: find_themes}
    with transaction.atomic():
        for earlier in run.explorations.filter(pipeline=pipeline).select_related("job"):
            if earlier.job and (earlier.settings, earlier.words) == (settings, words):
                earlier.job.retry()  # Only if it failed or was cancelled.
                return earlier
        exploration = run.explorations.create(
            owner=user, pipeline=pipeline, settings=settings, words=words
        )
        exploration.job = kind[Pipeline(pipeline)].start(user, exploration_id=exploration.pk)
        exploration.save()
    return exploration


@job_kind("explore.map", Queue.SHORT)
def lay_out(job: Job, progress: Progress, exploration_id: int) -> None:
    import numpy as np

    from analysis.context.maps import word_map
    from webapp.explore import embeddings

    asked = Exploration.objects.get(pk=exploration_id)
    run, settings = asked.run, asked.settings
    embedding = embeddings.made(run, settings["size"], settings["dimensions"], progress)
    _keep(job, asked, word_map(run.result, embedding, np.array(asked.words, int), progress))


@job_kind("explore.topics", Queue.LONG)
def fit_topics(job: Job, progress: Progress, exploration_id: int) -> None:
    from analysis.context.topics import find_topics, sweep

    asked = Exploration.objects.get(pk=exploration_id)
    run, settings = asked.run.result, asked.settings
    bags = build_bags(asked.run, settings, asked.words)
    options = {"engine": settings["engine"], "seed": settings["seed"], "progress": progress}
    if asked.is_sweep:
        _keep(job, asked, sweep(run, bags, settings["counts"], **options))
    else:
        _keep(job, asked, find_topics(run, bags, settings["count"], **options))


def build_bags(run: Run, settings: dict[str, Any], excluded_ids: Sequence[int]) -> "Bags":
    from analysis.context.topics import bags_of

    return bags_of(
        run.result,
        settings["unit"] or None,
        chunk=settings["chunk"],
        leave_out=run.result.dictionary["word"].gather(list(excluded_ids)),
        single_units=not settings["no_single_units"],
    )


@job_kind("explore.themes", Queue.LONG)
def find_themes(job: Job, progress: Progress, exploration_id: int) -> None:
    from analysis.context.themes import baskets_of, find_associations

    asked = Exploration.objects.get(pk=exploration_id)
    run, settings = asked.run.result, asked.settings
    baskets = baskets_of(run, asked.words, settings["unit"], settings["window"])
    limits = settings["min_count"], settings["min_confidence"]
    _keep(job, asked, find_associations(run, baskets, *limits, progress))


def _keep(job: Job, exploration: Exploration, result: "Stored") -> None:
    with job.finishing():
        shutil.rmtree(exploration.folder, ignore_errors=True)  # From an interrupted attempt.
        result.save(exploration.folder)
