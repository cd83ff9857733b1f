"""A run's word vectors, which all its maps with the same settings share."""

import shutil
from pathlib import Path

from analysis.checksums import DamagedDataError
from analysis.context import maps
from analysis.context.settings import DIMENSIONS, EMBEDDED_WORDS
from analysis.messages import InputError, Progress
from webapp.explore.models import opened
from webapp.runs.models import Run


def stored(
    run: Run, size: int = EMBEDDED_WORDS, dimensions: int = DIMENSIONS
) -> maps.Embedding | None:
    folder = _folder(run, size, dimensions)
    try:
        return opened(maps.Embedding, folder) if folder.is_dir() else None
    except DamagedDataError:
        shutil.rmtree(folder, ignore_errors=True)  # It is a cache, which the next map fills again.
        return None


def made(run: Run, size: int, dimensions: int, progress: Progress) -> maps.Embedding:
    if embedding := stored(run, size, dimensions):
        return embedding
    embedding = maps.embed(run.result, size, dimensions, progress)
    try:
        embedding.save(_folder(run, size, dimensions))
    except (InputError, OSError):
        if not stored(run, size, dimensions):  # Another worker may have got there first.
            raise
    return embedding


def _folder(run: Run, size: int, dimensions: int) -> Path:
    return run.folder / "explore" / f"embedding-{size}-{dimensions}"
