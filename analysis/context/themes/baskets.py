"""Baskets: which of the chosen words each passage mentions."""

from collections.abc import Iterable
from functools import reduce
from operator import mul
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from analysis.context import passages
from analysis.context.settings import BASKET_UNITS, WINDOW_CHARACTERS, check_choice, check_range
from analysis.context.themes.mentions import Mentions, find_mentions
from analysis.messages import InputError
from analysis.results import Run

MIN_PASSAGES = 10
_SETS_PER_BATCH = 5_000
MAX_ITEMS = 60
"""The most items in a row that the model and the search for rules take."""


class Baskets(NamedTuple):
    """`items` has a row for each basket that is not empty, and a column for each of `words`.

    `words` are ids, and `mentions.items` has their text. `starts` has the offset of each basket's
    first mention, and `mention_rows` the basket of each mention. `total` counts empty baskets too.
    """

    words: np.ndarray
    items: sparse.csr_array
    starts: np.ndarray
    total: int
    mentions: Mentions
    mention_rows: np.ndarray

    def split_large(self) -> tuple[sparse.csr_array, int]:
        """`items` and `total` after cutting each basket into rows of at most MAX_ITEMS items.

        Items go into the rows in the order of their first mentions.
        """
        cells = self.mentions.spans.select("item", row=self.mention_rows)
        cells = cells.unique(maintain_order=True)
        opens = cells.select(pl.int_range(pl.len()).over("row") % MAX_ITEMS == 0).to_series()
        items = _build_matrix(opens.cum_sum() - 1, cells["item"], len(self.words))
        return items, self.total + items.shape[0] - self.items.shape[0]

    def count_supporting(self, item_sets: np.ndarray) -> np.ndarray:
        """For each row of `item_sets`, a set of columns of `items`, the baskets with it."""
        columns, counts = self.items.tocsc(), [np.zeros(0, np.int64)]
        for low in range(0, len(item_sets), _SETS_PER_BATCH):
            batch = item_sets[low : low + _SETS_PER_BATCH]
            counts.append(reduce(mul, (columns[:, members] for members in batch.T)).sum(axis=0))
        return np.concatenate(counts)


def baskets_of(
    run: Run,
    words: Iterable[int | str],
    unit: str = BASKET_UNITS[0],
    window: int = WINDOW_CHARACTERS,
) -> Baskets:
    """`words` are strings, or ids of the run's dictionary. Those that never occur are left out."""
    check_choice("unit", unit, BASKET_UNITS)
    check_range("window", window)
    if unit == "window":
        firsts = passages.windows(run, window)
    else:
        firsts = passages.sentences(run) if unit == "sentence" else passages.paragraphs(run)

    mentions = find_mentions(run, words)
    starts = mentions.spans["start"].to_numpy()
    passage_indices = np.searchsorted(run.tokens.starts[firsts], starts, "right")
    _, first_mentions, rows = np.unique(passage_indices, return_index=True, return_inverse=True)
    cells = mentions.spans.select("item", row=rows).unique(maintain_order=True)
    items = _build_matrix(cells["row"], cells["item"], mentions.items.height)
    ids = mentions.items["id"].to_numpy()
    return Baskets(ids, items, starts[first_mentions], len(firsts), mentions, rows)


def _build_matrix(rows: pl.Series, columns: pl.Series, column_count: int) -> sparse.csr_array:
    """Ones at the given cells. `rows` is sorted and has no gaps."""
    indptr = np.append(0, np.cumsum(np.bincount(rows.to_numpy())))
    cells = (np.ones(len(rows), np.int32), columns.to_numpy().astype(np.int32), indptr)
    return sparse.csr_array(cells, (len(indptr) - 1, column_count)).sorted_indices()


def check_enough(baskets: Baskets, min_count: int) -> None:
    if len(baskets.words) < 2:
        raise InputError(
            "Associations need at least 2 of the chosen words in the text, but it has {found}."
            " Choose more words.",
            found=len(baskets.words),
        )
    if baskets.total < MIN_PASSAGES:
        raise InputError(
            "Associations need at least {needed} passages, but this text has {found}. Use"
            " sentences or windows as baskets, or give more text.",
            needed=MIN_PASSAGES,
            found=baskets.total,
        )
    shared = int(np.count_nonzero(np.diff(baskets.items.indptr) > 1))
    if shared < min_count:
        raise InputError(
            "Associations need at least {needed} passages with two or more of the chosen words,"
            " but this text has {found}. Choose more words, use longer baskets, or give more text.",
            needed=min_count,
            found=shared,
        )
