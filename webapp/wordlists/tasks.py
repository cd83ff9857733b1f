"""Imports a file into a list: a short one at once, a long one as a job."""

import shutil
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.db.models.signals import pre_delete
from django.dispatch import Signal, receiver
from django.utils.translation import gettext_noop

from analysis.messages import Progress
from webapp.accounts.models import User
from webapp.corpora import receiving
from webapp.jobs.kinds import job_kind
from webapp.jobs.models import Job, Queue
from webapp.wordlists import editing
from webapp.wordlists.models import WordList

if TYPE_CHECKING:
    from analysis.corpus.lists import AnnotatedList

MAX_BYTES_AT_ONCE = 200_000

# Sent by the worker with `word_list`, so that other apps can prepare what depends on a long list.
imported = Signal()


def add_entries(
    word_list: WordList, contents: "AnnotatedList", default_kind: str, user: User, *, is_bulk: bool
) -> int:
    pairs = [(entry.word, entry.kind or default_kind) for entry in contents.entries]
    return editing.add(word_list, pairs, by=user, entry_notes=contents.notes, is_bulk=is_bulk)


def add_file(
    word_list: WordList, user: User, file: File, kind: str, encoding: str = ""
) -> int | None:
    """Counts the new entries, or gives None if a job is to add them. `kind` is their default."""
    upload = uuid.uuid4().hex
    receiving.store([(file.name or "", file)], _folder(upload))
    with transaction.atomic():
        forget_import(word_list)
        if file.size <= MAX_BYTES_AT_ONCE:
            try:
                return add_entries(
                    word_list, _read_upload(upload, encoding), kind, user, is_bulk=True
                )
            finally:
                shutil.rmtree(_folder(upload))
        word_list.job = import_file.start(
            user, list_id=word_list.pk, upload=upload, kind=kind, encoding=encoding
        )
        word_list.save(update_fields=["job"])
    return None


@job_kind("wordlists.import", Queue.SHORT)
def import_file(
    job: Job, progress: Progress, list_id: int, upload: str, kind: str, encoding: str = ""
) -> None:
    word_list = WordList.objects.get(pk=list_id)
    progress(gettext_noop("Reading the list"), 0.1)
    contents = _read_upload(upload, encoding)
    progress(gettext_noop("Storing the words"), 0.5)
    with job.finishing():
        add_entries(word_list, contents, kind, job.owner, is_bulk=True)
    shutil.rmtree(_folder(upload), ignore_errors=True)
    imported.send_robust(WordList, word_list=word_list)


@receiver(pre_delete, sender=WordList)
def forget_import(instance: WordList, **kwargs: Any) -> None:
    """Stops the list's import, and removes the file that was kept for a retry."""
    if job := instance.job:
        folder = _folder(job.arguments["upload"])
        Job.objects.filter(pk=job.pk).delete()
        transaction.on_commit(lambda: shutil.rmtree(folder, ignore_errors=True))


def _folder(upload: str) -> Path:
    return settings.DATA_DIR / "wordlists" / upload


def _read_upload(upload: str, encoding: str) -> "AnnotatedList":
    from analysis.corpus.lists import read_annotated_list

    (path,) = _folder(upload).iterdir()
    return read_annotated_list(path, encoding=encoding)
