"""Files and folders that are whole or absent, whatever happens while they are written."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from analysis.messages import InputError

PREFIX = ".draft-"


@contextmanager
def draft_in(parent: Path) -> Iterator[Path]:
    """An empty folder that is removed afterwards."""
    folder = parent / f"{PREFIX}{uuid.uuid4().hex}"
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """An empty folder beside `path`, removed afterwards, in which to prepare it."""
    if path.is_dir():
        raise InputError("{file} is a folder. Give the name of a file.", file=str(path))
    with draft_in(path.parent) as folder:
        yield folder


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only if all goes well."""
    with drafting(path) as folder:
        with (folder / "draft").open("wb") as file:
            yield file
        (folder / "draft").replace(path)
