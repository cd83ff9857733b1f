"""An exploration's row says what was asked of a run. Its result is a folder beside the run's."""

import uuid
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import Owned
from webapp.explore import titles
from webapp.files.datafolder import stat_files
from webapp.jobs.discarding import discards_its_work
from webapp.jobs.models import Job
from webapp.runs.models import Run

if TYPE_CHECKING:
    from analysis.context.stored import Stored

Result = TypeVar("Result", bound="Stored")


class Pipeline(models.TextChoices):
    MAP = "map", _("Map")
    TOPICS = "topics", _("Topics")
    THEMES = "themes", _("Associations")


@discards_its_work
class Exploration(Owned):
    run = models.ForeignKey(Run, models.CASCADE, related_name="explorations")
    pipeline = models.CharField(max_length=20, choices=Pipeline)
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    # The values of the pipeline's form.
    settings = models.JSONField(default=dict)
    # The ids of the words that are mapped or left out of topics, or the items for baskets. They
    # are fixed at the start, so that editing a list changes no result.
    words = models.JSONField(default=list)
    # By the topic's number.
    topic_names = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        title = {"map": titles.of_map, "topics": titles.of_topics, "themes": titles.of_themes}
        return title[self.pipeline](self.settings, len(self.words))

    def get_absolute_url(self) -> str:
        return reverse(f"explore:{self.pipeline}-result", args=[self.run_id, self.pk])

    @property
    def is_done(self) -> bool:
        return self.job is not None and self.job.is_done

    @property
    def is_sweep(self) -> bool:
        """Whether it compares numbers of topics, instead of keeping one model."""
        return bool(self.settings.get("sweep"))

    @property
    def folder(self) -> Path:
        return self.run.folder / "explore" / self.key.hex

    def result(self, kind: type[Result]) -> Result:
        return opened(kind, self.folder)


def opened(kind: type[Result], folder: Path) -> Result:
    """A stored result, read once and shared between threads."""
    return cast(Result, _cached(kind.open, folder, stat_files(folder)))


@lru_cache(maxsize=8)
def _cached(read: Any, folder: Path, file_stats: Hashable) -> object:
    return read(folder)
