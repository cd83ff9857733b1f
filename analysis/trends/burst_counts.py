"""The counts and dates of bursts, taken from the same search that lists their lines."""

import polars as pl

from analysis.trends.following import label_hits, occurrences, select_passages
from analysis.trends.grams import GramIndex

COLUMNS = ("date", "root", "phrase", "score", "count", "story", "passages")
BIN_COLUMNS = ("bin", "first_bin", "last_bin")


def count_bursts(index: GramIndex, bursts: pl.DataFrame) -> pl.DataFrame:
    """Return `bursts` with `count`, `passages`, `bin` and `date` computed from `index`.

    `count` is the occurrences of `phrase`, in either script, from `first_bin` to `last_bin`, and
    `passages` the paragraphs that hold them. `bin` and `date` are its peak among those bins.
    """
    rows = []
    for phrase, first_bin, last_bin in bursts.select("phrase", "first_bin", "last_bin").rows():
        spans = occurrences(index, phrase)
        limits = spans[:, 0].searchsorted(index.bin_offsets[first_bin : last_bin + 2])
        peak = int((limits[1:] - limits[:-1]).argmax())
        date = label_hits(index, first_bin + peak, spans[limits[peak] : limits[peak + 1], 0])
        spans = spans[limits[0] : limits[-1]]
        rows.append((len(spans), len(select_passages(index, spans)), first_bin + peak, date))
    schema = {"count": pl.Int64, "passages": pl.Int64, "bin": pl.Int64, "date": pl.String}
    counts = pl.DataFrame(rows, schema, orient="row")
    return bursts.with_columns(counts.get_columns()).select(*COLUMNS, *BIN_COLUMNS)
