"""Indexing is quick and opens most pages; the search for stories follows as a job of its own."""

import shutil
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext_noop

from analysis.messages import Progress
from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.corpora.reigns import reigns_for
from webapp.corpora.variants import variants_for
from webapp.jobs.discarding import leaving_nothing_if_deleted
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue
from webapp.trends.models import Chronology, fingerprint, read_fields

if TYPE_CHECKING:
    import polars as pl

LOADING = gettext_noop("Loading the texts")
LOADING_SHARE = 0.2
PREPARING = gettext_noop(
    "Preparing the engine for this computer. The first time, this takes about half a minute."
)


@transaction.atomic
def start(corpus: Corpus, user: User, options: dict[str, Any]) -> None:
    """Replaces the corpus's chronology."""
    corpus = Corpus.objects.select_for_update().get(pk=corpus.pk)
    Chronology.objects.filter(corpus=corpus).delete()
    chronology = Chronology.objects.create(
        owner=user, corpus=corpus, options=options, made_from=fingerprint(corpus, user)
    )
    url = reverse("trends:stories", args=[corpus.pk])
    chronology.indexing = index.start(user, result_url=url, chronology_id=chronology.pk)
    chronology.save()


@job_kind("trends.index", Queue.LONG)
def index(job: Job, progress: Progress, chronology_id: int) -> None:
    from analysis import trends

    chronology = Chronology.objects.get(pk=chronology_id)
    progress(LOADING, 0.0)
    with leaving_nothing_if_deleted(chronology):
        table = _table_of(chronology.corpus)
        made = trends.index(
            table,
            text_column=table.columns[-1],
            variants=variants_for(chronology.owner),
            reigns=reigns_for(chronology.owner),
            progress=lambda stage, done: progress(
                stage, LOADING_SHARE + done * (1 - LOADING_SHARE)
            ),
            **chronology.options,
        )
        shutil.rmtree(chronology.folder, ignore_errors=True)
        made.save(chronology.index_folder)
        progress(PREPARING, 0.9)
        trends.warm_up()
        with job.finishing():
            following = find_bursts.start(chronology.owner, chronology_id=chronology_id)
            Chronology.objects.filter(pk=chronology_id).update(bursting=following)


def _table_of(corpus: Corpus) -> "pl.DataFrame":
    """Return the fields, the titles and, in the last column, the texts.

    Making an object of each of half a million posts would take longer than indexing them.
    """
    from webapp.corpora import documents

    fields = read_fields(corpus)
    text_column = max(fields.columns, key=len) + "_"  # Longer than any field name, so unique.
    return fields.hstack([documents.stored_documents(corpus)["text"].rename(text_column)])


@job_kind("trends.bursts", Queue.LONG)
def find_bursts(job: Job, progress: Progress, chronology_id: int) -> None:
    from analysis import trends

    chronology = Chronology.objects.get(pk=chronology_id)
    with leaving_nothing_if_deleted(chronology):
        found = trends.bursts(trends.GramIndex.open(chronology.index_folder), progress=progress)
        found.write_parquet(chronology.bursts_file)
