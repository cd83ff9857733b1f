"""Bins for undated documents, which are taken in their order."""

import numpy as np
import polars as pl

from analysis.corpus.citations import format_range
from analysis.corpus.dates.finding import Fields
from analysis.corpus.naming import WORK_FIELDS, qualify_titles

MAX_UNGROUPED_DOCUMENTS = 5000
"""Up to this count every document is a bin. The dynastic histories have about 4,000 juan."""
TARGET_BIN_COUNT = 2000

_OPTIONAL_BREAK_FIELDS = ("file", "author")


def bin_in_order(fields: Fields) -> tuple[np.ndarray, list[str], list[str]]:
    """Return each document's bin index, each bin's label and each document's name.

    A bin of several documents never spans works, and is labelled with the range of their names.
    """
    table = pl.DataFrame({field: fields[field] for field in ("title", *WORK_FIELDS)})
    names = qualify_titles(table).to_list()
    if len(names) <= MAX_UNGROUPED_DOCUMENTS:
        return np.arange(len(names), dtype=np.int32), names, names

    indices = np.arange(len(names))
    starts_work = np.any([_find_changes(table[field]) for field in WORK_FIELDS], axis=0)
    for field in _OPTIONAL_BREAK_FIELDS:
        # Skipped if nearly every post has its own file or author, which would prevent grouping.
        if (changes := _find_changes(fields[field])).sum() <= TARGET_BIN_COUNT:
            starts_work |= changes
    bin_size = -(-len(names) // TARGET_BIN_COUNT)
    starts_bin = (indices - np.maximum.accumulate(indices * starts_work)) % bin_size == 0
    first_indices, last_indices = indices[starts_bin], indices[np.roll(starts_bin, -1)]
    labels = [
        format_range(names[first], names[last])
        for first, last in zip(first_indices, last_indices, strict=True)
    ]
    return np.cumsum(starts_bin, dtype=np.int32) - 1, labels, names


def _find_changes(values: pl.Series) -> np.ndarray:
    """Return a mask of the `values` that differ from the previous one."""
    return values.ne_missing(values.shift()).to_numpy()
