"""The dates in a run's metadata, gathered into periods that fit one chart."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.context.grouping import Grouping
from analysis.corpus.dates import Reigns, Timeline, labels_of, timeline_of
from analysis.messages import InputError, Message
from analysis.results import Run
from analysis.results.caching import recent
from analysis.results.metadata import field_of, metadata_table

MAX_PERIODS = 60

_YEARS_A_PERIOD = (1, 2, 5, 10, 25, 50, 100, 1000)
_YEAR_OF_TICK_0 = 1970


class Dating(NamedTuple):
    """The `fields` that could each date the documents. `notices` say why others could not."""

    fields: list[str]
    notices: list[Message]


@recent(4)
def dating_of(run: Run, reigns: str) -> Dating:
    """`reigns` has more reign periods than the shipped ones, a line each."""
    table, known, found = metadata_table(run), Reigns.parse(reigns), Dating([], [])
    for field in table.drop("title", "file", "folder", strict=False).columns:
        values = field_of(run, field)
        given = values.filter(values != "")
        if given.n_unique() < 2:
            continue
        try:
            if timeline_of(given.to_frame(field), reigns=known).unit != "order":
                found.fields.append(field)
        except InputError as error:
            found.notices.append(error.message)
    return found


def periods(documents: pl.DataFrame, field: str, reigns: str = "") -> Grouping:
    """By a column of dates. The groups are all the periods from the first to the last."""
    timeline = _finest_timeline(documents, field, Reigns.parse(reigns))
    origin = _YEAR_OF_TICK_0 if timeline.unit == "year" else 0
    ticks = timeline.ticks + origin
    size = next(size for size in _YEARS_A_PERIOD if np.ptp(ticks // size) < MAX_PERIODS)
    numbers = ticks // size
    starts = np.arange(numbers[0], numbers[-1] + 1) * size - origin
    names = labels_of(starts, timeline.unit)
    if size > 1:
        lasts = labels_of(starts + size - 1, timeline.unit)
        names = [f"{first}–{last}" for first, last in zip(names, lasts, strict=True)]
    of_bins = pl.Series(names, dtype=pl.Enum(names)).gather(numbers - numbers[0])
    groups = of_bins.extend_constant(None, 1).gather(timeline.bins)  # No date is bin -1.
    return Grouping(groups, timeline.notices)


def _finest_timeline(documents: pl.DataFrame, field: str, reigns: Reigns) -> Timeline:
    """By day or month if those fit and no date is too vague for them, or else by year."""
    years = timeline_of(documents, field=field, unit="year", reigns=reigns)
    for unit in ("day", "month"):
        with suppress(InputError):
            finer = timeline_of(documents, field=field, unit=unit, reigns=reigns)
            if np.ptp(finer.ticks) < MAX_PERIODS and np.array_equal(finer.bins < 0, years.bins < 0):
                return finer
    return years
