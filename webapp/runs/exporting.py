"""A run's files. A short text is exported while the user waits, a long one by a worker."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.urls import reverse

from analysis.messages import no_progress
from webapp.accounts.models import User
from webapp.jobs.models import Job
from webapp.runs import tasks
from webapp.runs.models import Export, Run

MAX_CHARACTERS_AT_ONCE = 300_000


def select_exports(run: Run, user: User) -> QuerySet[Export]:
    """The last one that `user` asked for in each format, even if lists have changed since."""
    return Export.objects.editable_by(user).filter(run=run).select_related("job", "run")


def find_export(run: Run, user: User, name: str) -> Export | None:
    """The last export in format `name`. One whose file has changed is deleted instead."""
    export = select_exports(run, user).filter(format=name).first()
    if export and export.is_ready and export.checksum not in ("", export.compute_checksum()):
        export.delete()
        return None
    return export


def get_or_create_export(run: Run, user: User, name: str, revision: str) -> tuple[Export, bool]:
    """The export in format `name` that has or will have `revision`, and whether it is new.

    Call it in a transaction, and start the job of a new one in the same.
    """
    if export := find_export(run, user, name):
        if export.job and export.job.state == Job.State.QUEUED:  # It has read nothing yet.
            export.kinds_revision = revision
            export.save(update_fields=["kinds_revision"])
        is_usable = export.is_ready or (export.job and export.job.is_active)
        if is_usable and export.kinds_revision == revision:
            return export, False
    select_exports(run, user).filter(format=name).delete()
    return run.exports.create(owner=user, format=name, kinds_revision=revision), True


def prepare(run: Run, user: User, name: str) -> Export:
    """The up-to-date export in this format, which is ready or has a job. Raises InputError."""
    from webapp.runs import word_kinds

    with transaction.atomic():
        export, is_new = get_or_create_export(
            run, user, name, word_kinds.compute_revision(run, user)
        )
        if is_new and run.summary["characters"] > MAX_CHARACTERS_AT_ONCE:
            ready = f"{reverse('runs:downloads', args=[run.pk])}?ready={name}"
            export.job = tasks.export.start(user, result_url=ready, export_id=export.pk)
            export.save(update_fields=["job"])
    if not (export.is_ready or export.job):
        tasks.write_export(export, no_progress)
    return export


def download(export: Export) -> FileResponse:
    return FileResponse((export.folder / export.file_name).open("rb"), as_attachment=True)
