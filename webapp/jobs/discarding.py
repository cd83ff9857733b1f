"""A row that is deleted takes its jobs with it, and its `folder` if it has one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model
from django.db.models.signals import post_delete

from webapp.jobs.models import Job

Row = TypeVar("Row", bound=Model)


def discards_its_work(model: type[Row]) -> type[Row]:
    """Decorates a model. A signal, unlike `delete`, also reaches the rows of a cascade."""
    post_delete.connect(_discard, sender=model)
    return model


@contextmanager
def leaving_nothing_if_deleted(row: Any) -> Iterator[None]:
    """For work under way, which would otherwise write the row's folder again."""
    try:
        yield
    finally:
        if not type(row).objects.filter(pk=row.pk).exists():
            shutil.rmtree(row.folder, ignore_errors=True)


def _discard(instance: Any, **kwargs: Any) -> None:
    keys = (key for key in instance._meta.fields if key.related_model is Job)
    Job.objects.filter(pk__in=[key.value_from_object(instance) for key in keys]).delete()
    if hasattr(type(instance), "folder"):
        transaction.on_commit(partial(shutil.rmtree, instance.folder, ignore_errors=True))
