"""Takes an uploaded bundle in, and queues the run that reproduces it."""

import shutil

from django.core.files import File
from django.db import transaction
from django.urls import reverse

from analysis.corpus.limits import MAX_UPLOAD_BYTES
from analysis.messages import InputError
from analysis.results.publication.bundle import Bundle
from webapp.accounts.models import User
from webapp.publication import tasks
from webapp.publication.reproducing import bundle_file
from webapp.runs.models import Run
from webapp.wordlists.models import ReviewScope

MAX_NAME_LENGTH = 150


def start(user: User, file: File) -> Run:
    """Raises InputError, and then leaves nothing behind."""
    run, file_name = Run(owner=user), file.name or ""
    if file.size > MAX_UPLOAD_BYTES:
        raise InputError("{file} is larger than a bundle may be.", file=file_name)
    run.folder.mkdir(parents=True)
    try:
        with bundle_file(run).open("wb") as copy:
            copy.writelines(file.chunks())
        manifest = Bundle.open(bundle_file(run), file_name).manifest
        run.name = manifest["name"].strip()[:MAX_NAME_LENGTH] or file_name[:MAX_NAME_LENGTH]
        run.settings = manifest["settings"]
        run.sources = {"corpora": [run.name], "lists": [], "training": None}
        with transaction.atomic():
            run.scope = ReviewScope.objects.create()
            run.save()
            page = reverse("publication:index", args=[run.pk])
            run.job = tasks.reproduce.start(user, result_url=page, run_id=run.pk, name=file_name)
            run.save(update_fields=["job"])
    except BaseException:
        shutil.rmtree(run.folder, ignore_errors=True)
        raise
    return run
