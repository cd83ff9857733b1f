"""A table that is computed a part at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True)
class TableParts(Iterator[pl.DataFrame]):
    """Iterates over `parts`, which have `row_count` rows in all.

    A download needs `row_count` to choose between one CSV and a zip before it sends anything.
    """

    parts: Iterator[pl.DataFrame]
    row_count: int

    def __next__(self) -> pl.DataFrame:
        return next(self.parts)
