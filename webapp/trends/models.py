"""How a corpus was put in order of time. The index itself is a folder."""

import hashlib
import uuid
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models

from webapp.accounts.models import Owned, User
from webapp.corpora.models import Corpus
from webapp.corpora.reigns import reign_text
from webapp.corpora.variants import variants_for
from webapp.jobs.discarding import discards_its_work
from webapp.jobs.models import Job

if TYPE_CHECKING:
    import polars as pl

    from analysis.trends import GramIndex


@discards_its_work
class Chronology(Owned):
    """Never changed once made: other texts or options give another row in its place."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="+")
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    # Arguments of `analysis.trends.index`.
    options = models.JSONField(default=dict)
    made_from = models.CharField(max_length=64)
    indexing = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")
    bursting = models.ForeignKey(Job, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "chronologies"

    def __str__(self) -> str:
        return f"chronology of {self.corpus}"

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR / "trends" / self.key.hex

    @property
    def index_folder(self) -> Path:
        return self.folder / "index"

    @property
    def bursts_file(self) -> Path:
        return self.folder / "bursts.parquet"

    @property
    def is_current(self) -> bool:
        return self.made_from == fingerprint(self.corpus, self.owner)

    @property
    def is_ready(self) -> bool:
        return bool(self.indexing and self.indexing.is_done and self.is_current)

    @property
    def index(self) -> "GramIndex":
        return _open_current_index(self.index_folder, self.corpus)

    @property
    def bursts(self) -> "pl.DataFrame":
        """With the bins and counts of `index`."""
        return _read_current_bursts(self.bursts_file, self.index_folder, self.corpus)

    @property
    def stored_bursts(self) -> "pl.DataFrame":
        """For their phrases only: in format 1, the bins and counts are not those of `index`."""
        return _read_bursts(self.bursts_file)


class KeptPhraseList(models.Model):
    """Marks the list to which Keep adds its owner's phrases from `corpus` by default."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    word_list = models.OneToOneField("wordlists.WordList", models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.word_list)


def fingerprint(corpus: Corpus, user: User) -> str:
    """Of everything but its options that an index depends on."""
    parts = (corpus.revision.hex, variants_for(user).to_text(), reign_text(user))
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def read_fields(corpus: Corpus) -> "pl.DataFrame":
    """Return a row for each document, with its metadata fields and its `title`."""
    import polars as pl

    from webapp.corpora import documents

    catalogue = documents.catalogue(corpus)
    fields = {name: catalogue[documents.column(name)] for name in documents.fields(catalogue)}
    return pl.DataFrame(fields | {"title": catalogue["title"]})


@lru_cache(maxsize=4)
def _open_current_index(index_directory: Path, corpus: Corpus) -> "GramIndex":
    from analysis.trends.upgrading import rebin_index

    index = _open_index(index_directory)
    return rebin_index(index, read_fields(corpus)) if index.lacks_names else index


@lru_cache(maxsize=4)
def _read_current_bursts(path: Path, index_directory: Path, corpus: Corpus) -> "pl.DataFrame":
    from analysis.trends.upgrading import upgrade_bursts

    index = _open_current_index(index_directory, corpus)
    return upgrade_bursts(_read_bursts(path), _open_index(index_directory), index)


@lru_cache(maxsize=4)
def _open_index(folder: Path) -> "GramIndex":
    from analysis.trends import GramIndex

    return GramIndex.open(folder)


@lru_cache(maxsize=4)
def _read_bursts(file: Path) -> "pl.DataFrame":
    from analysis.checksums import read_table

    return read_table(file)
