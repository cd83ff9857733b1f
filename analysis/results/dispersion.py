"""How hits are spread over a run: along its text, over its dates, or among a field's values."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.messages import InputError, Message
from analysis.results.caching import per_run, recent
from analysis.results.commentary import get_commentary_mask
from analysis.results.concordance import Hits
from analysis.results.metadata import document_names, field_of, metadata_table
from analysis.results.places import placed, places
from analysis.results.run import Run

MIN_PARTS = 5
MAX_PARTS = 1000
SLICES = 100


@dataclass(frozen=True, eq=False)
class Division:
    """The text cut at `starts`. Each stretch belongs to one of the `parts`, or to none (-1)."""

    starts: np.ndarray
    parts: np.ndarray
    labels: pl.Series
    ticks: np.ndarray | None = None
    """Where parts are times: each one's place, so that gaps show."""
    notices: tuple[Message, ...] = ()

    def parts_of(self, hits: Hits) -> np.ndarray:
        return self.parts[np.searchsorted(self.starts, hits.offsets, "right") - 1]

    def spread(self, hits: Hits) -> pl.DataFrame:
        """A row for every `part`: its `value`, `count`, `characters` and `per_10k`.

        `count`, and so the rate, includes hits in notes, although `characters` are the run's text
        alone. If any hit is in commentary, a last column `in_commentary` counts those.
        """
        size, documents = len(self.labels) + 1, hits.run.documents
        lengths = np.diff(self.starts, append=len(hits.run.codes) + 1)
        # The line end after a document is no part of it.
        lasts = np.searchsorted(self.starts, documents["end"].to_numpy(), "right") - 1
        lengths -= np.bincount(lasts, minlength=len(lengths))
        slots = self.parts_of(hits) + 1
        table = pl.DataFrame(
            {
                "value": self.labels,
                "count": np.bincount(slots, minlength=size)[1:],
                "characters": np.bincount(self.parts + 1, lengths, size)[1:].astype(np.int64),
            }
        )
        rate = 10_000 * pl.col("count") / pl.col("characters").clip(1)
        table = table.with_columns(per_10k=rate).with_row_index("part")
        if (mask := get_commentary_mask(hits)) is None or not mask.any():
            return table
        return table.with_columns(in_commentary=np.bincount(slots[mask], minlength=size)[1:])


@per_run
def along_text(run: Run) -> Division:
    """Documents and the juan within them, or equal slices if those are too few or too many."""
    juan = placed(run, "citations").filter(pl.struct("document", "juan").is_first_distinct())
    starts = np.union1d(
        _document_starts(run), juan.filter(~pl.col("document").is_first_distinct())["offset"]
    )
    if len(starts) == run.documents.height and MIN_PARTS <= len(starts) <= MAX_PARTS:
        return Division(starts, np.arange(len(starts)), document_names(run))
    if not MIN_PARTS <= len(starts) <= MAX_PARTS:
        starts = np.unique(np.arange(SLICES) * len(run.codes) // SLICES)
    return Division(starts, np.arange(len(starts)), places(run, starts)["citation"] + " …")


@recent(4)
def over_time(run: Run, reigns: str) -> Division | None:
    """None if the documents have no dates, or all the same. `reigns` adds to the shipped table."""
    from analysis.corpus.dates import Reigns, timeline_of

    try:
        timeline = timeline_of(metadata_table(run), reigns=Reigns.parse(reigns))
    except InputError:
        return None
    if timeline.unit == "order" or len(timeline.labels) < 2:
        return None
    labels, notices = pl.Series(timeline.labels), tuple(timeline.notices)
    return Division(_document_starts(run), timeline.bins, labels, timeline.ticks, notices)


@recent(8)
def by_field(run: Run, field: str) -> Division:
    """A part for each value, in the order of the text."""
    values = field_of(run, field)
    labels = values.unique(maintain_order=True)
    parts = values.cast(pl.Enum(labels)).to_physical().to_numpy().astype(np.int32)
    return Division(_document_starts(run), parts, labels)


@per_run
def dividing_fields(run: Run) -> dict[str, int]:
    """The fields in which documents differ, each with its number of values, fewest first."""
    columns = {field: field_of(run, field) for field in metadata_table(run).columns}
    counts = {field: values.filter(values != "").n_unique() for field, values in columns.items()}
    return {
        field: counts[field]
        for field in sorted(counts, key=counts.__getitem__)
        if counts[field] > 1
    }


def _document_starts(run: Run) -> np.ndarray:
    return run.documents["start"].to_numpy()
