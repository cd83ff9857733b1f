"""A run's row says what was asked for. What it read and what it found are files in its folder."""

import uuid
from collections.abc import Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings as site
from django.db import models, transaction
from django.db.models import Count, F, Q
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import Owned
from webapp.corpora.models import Corpus
from webapp.files.datafolder import stat_files
from webapp.jobs.discarding import discards_its_work
from webapp.jobs.models import Job
from webapp.wordlists.models import ReviewScope, WordList

if TYPE_CHECKING:
    from analysis import results


@discards_its_work
class Run(Owned):
    name = models.CharField(_("name"), max_length=200)
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    corpora = models.ManyToManyField(Corpus, related_name="runs")
    word_lists = models.ManyToManyField(WordList, related_name="runs")
    # The subset of the corpora: `ids` and `where`, as `documents_of` takes them.
    subset = models.JSONField(default=dict)
    # The names and sizes of its corpora, lists and training text, as they were at the start.
    sources = models.JSONField(default=dict)
    # The fields of `Settings`, as they were asked for.
    settings = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    summary = models.JSONField(default=dict)
    scope = models.ForeignKey(ReviewScope, models.PROTECT, related_name="runs")
    # Lists of hidden words. They need no new run, so they can be chosen at any time.
    hidden_lists = models.ManyToManyField(WordList, related_name="hiding_runs")
    # The run that this one repeats with the decisions made since.
    earlier = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("run")
        verbose_name_plural = _("runs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("runs:words", args=[self.pk])

    @property
    def is_done(self) -> bool:
        return self.job is not None and self.job.is_done

    @property
    def folder(self) -> Path:
        """Whatever is computed from a run goes in a subfolder, and is deleted with it."""
        return site.DATA_DIR / "runs" / self.key.hex

    @property
    def result_folder(self) -> Path:
        return self.folder / "result"

    @cached_property
    def result(self) -> "results.Run":
        """The finished run, shared between threads. Raises DamagedDataError."""
        return _open_result(self.result_folder, stat_files(self.result_folder))


@lru_cache(maxsize=8)
def _open_result(directory: Path, file_stats: Hashable) -> "results.Run":
    """`file_stats` is in the cache key, so that files which have changed are verified again."""
    from analysis import results
    from analysis.checksums import DamagedDataError

    if not (directory / "run.json").exists():
        raise DamagedDataError(directory, "run.json")
    return results.Run.open(directory)


@discards_its_work
class Export(Owned):
    """A run in one format, made once and reused while `kinds_revision` is current."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="exports")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    format = models.CharField(max_length=50)
    kinds_revision = models.CharField(max_length=64)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    # Empty until the file is whole.
    file_name = models.CharField(max_length=255, blank=True)
    # Empty for a file that was written before checksums were recorded.
    checksum = models.CharField(max_length=16, blank=True, db_default="")

    def __str__(self) -> str:
        return f"{self.format} of run {self.run_id}"

    @property
    def folder(self) -> Path:
        return self.run.folder / "exports" / self.key.hex

    @property
    def is_ready(self) -> bool:
        return bool(self.file_name) and (self.folder / self.file_name).is_file()

    def compute_checksum(self) -> str:
        from analysis.checksums import compute_checksum

        return compute_checksum(self.folder / self.file_name)

    def record_file(self, path: Path) -> None:
        """Marks the export as ready, unless its row has been deleted meanwhile."""
        self.file_name = path.name
        self.checksum = self.compute_checksum()
        Export.objects.filter(pk=self.pk).update(file_name=self.file_name, checksum=self.checksum)


@receiver(pre_delete, sender=Run)
def close_files(**kwargs: Any) -> None:
    """Windows cannot remove a file that is mapped."""
    transaction.on_commit(_open_result.cache_clear)


class CorrectedParagraph(models.Model):
    """Corrected boundaries go by their text, to be found in any later run of their scope."""

    scope = models.ForeignKey(ReviewScope, models.CASCADE, related_name="corrected_paragraphs")
    sha256 = models.CharField(max_length=64)
    text = models.TextField()
    # By offset into the text: whether a boundary is forced there, or barred.
    boundaries = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scope", "sha256"], name="one_paragraph_per_scope")
        ]

    def __str__(self) -> str:
        return self.text[:20]


@receiver(post_delete, sender=Run)
@receiver(post_delete, sender=Corpus)
def delete_unreachable_scopes(**kwargs: Any) -> None:
    """Corrections quote the text, and so must not outlast the last run or corpus that has it."""
    unused = ReviewScope.objects.filter(runs=None).annotate(remaining=Count("corpora"))
    unused.filter(Q(corpus_count=0) | Q(remaining__lt=F("corpus_count"))).delete()
