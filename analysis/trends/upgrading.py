"""Converts what format 1 stored, in memory. The files stay as they are.

Format 1 grouped undated documents across works and kept only the first title of each bin. Its
bursts were counted in one script and have no `passages`.
"""

from dataclasses import replace

import polars as pl

from analysis.corpus.dates import timeline_of
from analysis.trends.burst_counts import count_bursts
from analysis.trends.grams import GramIndex
from analysis.trends.indexing import compute_bins
from analysis.trends.search import GRAM


def rebin_index(index: GramIndex, fields: pl.DataFrame) -> GramIndex:
    """Return an `index` that `lacks_names` with the bins and names that a new one would have.

    `fields` has the title and metadata of each document that was indexed.
    """
    timeline = timeline_of(fields, unit="order")
    text_length = len(index.codes) - GRAM
    bin_starts, sizes = compute_bins(
        timeline.bins, index.document_starts, text_length, index.offsets
    )
    return replace(
        index,
        bin_starts=bin_starts,
        sizes=sizes,
        ticks=timeline.ticks,
        labels=timeline.labels,
        names=timeline.names,
    )


def upgrade_bursts(bursts: pl.DataFrame, stored_index: GramIndex, index: GramIndex) -> pl.DataFrame:
    """Return `bursts`, which were found in `stored_index`, with the bins and counts of `index`."""
    if "passages" in bursts.columns and not stored_index.lacks_names:
        return bursts
    first_positions = stored_index.bin_starts[bursts["first_bin"].to_numpy()]
    end_positions = stored_index.bin_starts[bursts["last_bin"].to_numpy() + 1]
    remapped = bursts.with_columns(
        first_bin=index.bins_at(first_positions), last_bin=index.bins_at(end_positions - 1)
    )
    return count_bursts(index, remapped)
