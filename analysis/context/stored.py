"""Results that are kept in a folder of their own."""

import json
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import polars as pl

from analysis.checksums import (
    compute_checksums,
    convert_read_errors,
    read_table,
    read_verified_manifest,
)
from analysis.drafts import drafting

FORMAT_VERSION = 2

_MANIFEST = "result.json"


@dataclass(frozen=True, eq=False)
class Stored:
    """For a dataclass of tables, arrays and plain values. Its field names are a stored form."""

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a new folder, which is whole or absent whatever happens meanwhile."""
        with drafting(Path(path)) as draft:
            values = {}
            for name in (field.name for field in fields(self)):
                value = getattr(self, name)
                if isinstance(value, pl.DataFrame):
                    value.write_parquet(draft / f"{name}.parquet")
                elif isinstance(value, np.ndarray):
                    np.save(draft / f"{name}.npy", value)
                else:
                    values[name] = value
            checksums = compute_checksums(draft.iterdir())
            manifest = {"format": FORMAT_VERSION, "values": values, "checksums": checksums}
            (draft / _MANIFEST).write_text(json.dumps(manifest), "utf-8")
            draft.rename(path)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        folder = Path(path)
        with convert_read_errors(folder / _MANIFEST):
            manifest = read_verified_manifest(folder / _MANIFEST, FORMAT_VERSION)
            values: dict[str, Any] = manifest["values"]
            values |= {file.stem: read_table(file) for file in folder.glob("*.parquet")}
            values |= {file.stem: np.load(file) for file in folder.glob("*.npy")}
            return cls(**values)
