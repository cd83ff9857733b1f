"""Detection of damaged or missing files in a stored result."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import xxhash

from analysis.messages import InputError
from analysis.zip_streams import iter_file_chunks

_READ_ERRORS = (
    FileNotFoundError,
    EOFError,
    ValueError,
    KeyError,
    TypeError,
    pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
)


class DamagedDataError(InputError):
    """The file `file_name` of the result in `directory` is missing or cannot be trusted."""

    def __init__(self, directory: Path, file_name: str) -> None:
        self.directory, self.file_name = directory, file_name
        super().__init__(
            "The result in {directory} is damaged: {file} is missing or has changed. Restore it"
            " from a backup, or make it again.",
            directory=str(directory),
            file=file_name,
        )


def compute_checksum(path: Path) -> str:
    """The XXH3 digest of the file at `path`. It hashes several gigabytes a second."""
    digest = xxhash.xxh3_64()
    for block in iter_file_chunks(path):
        digest.update(block)
    return digest.hexdigest()


def compute_checksums(paths: Iterable[Path]) -> dict[str, str]:
    return {path.name: compute_checksum(path) for path in sorted(paths)}


def verify_checksums(directory: Path, checksums: Mapping[str, str]) -> None:
    """Raises DamagedDataError unless each file in `checksums` has its recorded digest."""
    for name, expected in checksums.items():
        with convert_read_errors(directory / name):
            if compute_checksum(directory / name) != expected:
                raise DamagedDataError(directory, name)


@contextmanager
def convert_read_errors(path: Path) -> Iterator[None]:
    """Raises DamagedDataError if the file at `path` is missing or cannot be parsed."""
    try:
        yield
    except InputError:
        raise
    except _READ_ERRORS as error:
        raise DamagedDataError(path.parent, path.name) from error


def read_verified_manifest(path: Path, max_format: int) -> dict[str, Any]:
    """The manifest at `path`, once the files beside it match its checksums. Format 1 has none."""
    manifest = json.loads(path.read_bytes())
    if manifest["format"] > max_format:
        raise InputError(
            "The result in {folder} was made by a later version. Upgrade to open it.",
            folder=str(path.parent),
        )
    verify_checksums(path.parent, manifest.get("checksums", {}))
    return manifest


def read_table(path: Path) -> pl.DataFrame:
    with convert_read_errors(path):
        return pl.read_parquet(path.read_bytes())


def map_array(path: Path) -> np.ndarray:
    with convert_read_errors(path):
        return np.asarray(np.load(path, mmap_mode="r"))
