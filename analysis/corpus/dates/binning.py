"""Documents in bins of time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from analysis.corpus.dates.finding import Fields, written_dates
from analysis.corpus.dates.order_bins import bin_in_order
from analysis.corpus.dates.reigns import Reigns
from analysis.corpus.dates.spelling import DEFAULT_REIGNS, YEAR_LAST, Date, parse_date
from analysis.corpus.document import Document
from analysis.messages import InputError, Message

UNITS = ("year", "month", "day", "hour", "order")
_NUMPY_UNITS = {"year": "Y", "month": "M", "day": "D", "hour": "h"}
_HOURLY_UP_TO_DAYS = 4
_ROWS_NAMED = 10
_UNSAID = -(10**6)


@dataclass(frozen=True)
class Timeline:
    """Only bins that hold a document exist: a time without text is missing, not zero."""

    unit: str
    source: str
    """The field that gave the dates; empty for document order."""
    bins: np.ndarray
    """Each document's bin, or -1 if it was left out."""
    ticks: np.ndarray
    """Each bin's place in time, in units since 1970. Neighbours in time differ by one."""
    labels: list[str]
    notices: list[Message] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """For document order only: each document's title, qualified by its work."""


def timeline_of(
    documents: Sequence[Document] | pl.DataFrame,
    *,
    field: str | None = None,
    unit: str | None = None,
    reigns: Reigns = DEFAULT_REIGNS,
    day_first: bool | None = None,
) -> Timeline:
    """Dates documents, or the rows of a table of their titles and metadata.

    What is not given is found out. A document whose date cannot be used is left out with a notice;
    if that is half of them, it is an InputError.
    """
    if unit and unit not in UNITS:
        raise InputError("A bin is one of {units}, not {unit}.", units=", ".join(UNITS), unit=unit)
    fields = Fields(documents)
    found = None if unit == "order" else written_dates(fields, field, reigns)
    if not found:
        if unit not in (None, "order"):
            raise InputError("These texts have no dates in their metadata or file names.")
        notices = [] if unit else [Message("No dates were found, so documents are taken in order.")]
        return _in_order(fields, notices)

    source, written = found
    spellings, spelling_of = _distinct(written)
    spellings, hourly = _distinct(_to_the_hour(spellings))
    spelling_of = hourly[spelling_of]
    dates, reasons = _parse_all(spellings.to_list(), reigns, day_first)
    uses = np.bincount(spelling_of)
    unit = unit or _fitting_unit(dates, uses)
    for number in np.flatnonzero(dates[:, UNITS.index(unit)] == _UNSAID).tolist():
        vague = Message("{place}“{date}” is too vague for these bins.", {"date": spellings[number]})
        reasons.setdefault(number, vague)

    usable = np.ones(len(spellings), bool)
    usable[list(reasons)] = False
    left_out = np.flatnonzero(~usable[spelling_of])
    first_rows = left_out[np.unique(spelling_of[left_out], return_index=True)[1]]
    faults = first_rows[(written.gather(first_rows) != "").to_numpy()][:_ROWS_NAMED].tolist()
    notices = _faults(fields, {row: reasons[spelling_of[row]] for row in faults})
    if notices and uses[usable].sum() <= uses[~usable & (spellings != "").to_numpy()].sum():
        raise InputError(notices[0].template, **notices[0].values)
    if not usable.any():
        raise InputError("The field {field} holds no dates.", field=source)
    if len(left_out):
        notices.append(
            Message(
                "Documents left out for want of a usable date: {count}, the first being {title}.",
                {"count": len(left_out), "title": fields["title"][int(left_out[0])]},
            )
        )
    bins = np.full(len(spellings), -1, np.int32)
    ticks, bins[usable] = np.unique(_ticks(dates[usable], unit), return_inverse=True)
    return Timeline(unit, source, bins[spelling_of], ticks, labels_of(ticks, unit), notices)


def span_of(text: str, unit: str, reigns: Reigns = DEFAULT_REIGNS) -> tuple[int, int]:
    """The first tick of a date and the first after it: a year has many days."""
    date = parse_date(text, reigns)
    said = min(sum(part is not None for part in date) - 1, UNITS.index(unit))
    tick = _ticks(np.array([[part or 0 for part in date]]), UNITS[said])[0]
    moments = np.array([tick, tick + 1]).astype(f"M8[{_NUMPY_UNITS[UNITS[said]]}]")
    first, after = moments.astype(f"M8[{_NUMPY_UNITS[unit]}]").astype(np.int64).tolist()
    return first, after


def labels_of(ticks: np.ndarray, unit: str) -> list[str]:
    moments = ticks.astype(f"M8[{_NUMPY_UNITS[unit]}]")
    years = (moments.astype("M8[Y]").astype(np.int64) + 1970).tolist()
    if unit == "year":
        return [str(year) if year > 0 else f"{1 - year} BCE" for year in years]
    ending = ":00" if unit == "hour" else ""
    rests = (text[1:].partition("-")[2].replace("T", " ") for text in moments.astype(str))
    return [
        f"{year:04}-{rest}{ending}" if year > 0 else f"{1 - year:04}-{rest}{ending} BCE"
        for year, rest in zip(years, rests, strict=True)
    ]


def _to_the_hour(dates: pl.Series) -> pl.Series:
    """Minutes and seconds fall in no bin, and would make every timestamp a case of its own."""
    seconds = dates.str.extract(r"^(1\d{9})(?:\.\d+|\d{3})?$").cast(pl.Int64)
    clocks = dates.str.replace(r"(\d):\d\d(:\d\d([.,]\d+)?)?", "${1}:00")
    return (seconds // 3600 * 3600).cast(pl.String).fill_null(clocks)


def _distinct(values: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """The distinct values, and which of them each one is. Rows of one date tend to be together."""
    lengths, runs = values.rle().struct.unnest()
    distinct = runs.unique(maintain_order=True)
    numbers = runs.replace_strict(distinct, np.arange(len(distinct)), return_dtype=pl.Int64)
    return distinct, np.repeat(numbers.to_numpy(), lengths.to_numpy())


def _parse_all(
    spellings: list[str], reigns: Reigns, day_first: bool | None
) -> tuple[np.ndarray, dict[int, Message]]:
    """A row of year, month, day and hour for each, and why some have none."""
    if day_first is None:
        pairs = [match for text in spellings if (match := YEAR_LAST.match(text))]
        orders = {int(m[1]) > 12 for m in pairs if (int(m[1]) > 12) != (int(m[2]) > 12)}
        day_first = orders.pop() if len(orders) == 1 else None
    dates, reasons = np.full((len(spellings), len(Date._fields)), _UNSAID), {}
    for number, text in enumerate(spellings):
        try:
            date = parse_date(text[:80], reigns, day_first)
            dates[number] = [_UNSAID if part is None else part for part in date]
        except InputError as error:
            reasons[number] = error.message
    return dates, reasons


def _fitting_unit(dates: np.ndarray, uses: np.ndarray) -> str:
    """The shortest that nine dates in ten can be put in; hours only for a few days' text."""
    said = uses @ (dates != _UNSAID)
    unit = UNITS[np.flatnonzero(said >= 0.9 * said[0])[-1]] if said[0] else "year"
    if unit == "hour":
        timed = dates[dates[:, 3] != _UNSAID]
        if len(np.unique(_ticks(timed, "day"))) > _HOURLY_UP_TO_DAYS or not timed[:, 3].any():
            return "day"
    return unit


def _ticks(dates: np.ndarray, unit: str) -> np.ndarray:
    ticks = dates[:, 0] - 1970
    if unit != "year":
        ticks = 12 * ticks + dates[:, 1] - 1
    if unit in ("day", "hour"):
        ticks = ticks.astype("M8[M]").astype("M8[D]").astype(np.int64) + dates[:, 2] - 1
    return 24 * ticks + dates[:, 3] if unit == "hour" else ticks


def _in_order(fields: Fields, notices: list[Message]) -> Timeline:
    bins, labels, names = bin_in_order(fields)
    return Timeline("order", "", bins, np.arange(len(labels)), labels, notices, names)


def _faults(fields: Fields, reasons: dict[int, Message]) -> list[Message]:
    """Each reason, after the place that it is about. A sheet's documents are numbered from 1."""
    if not reasons:
        return []
    files, titles = fields["file"], fields["title"]
    notices = []
    for row, reason in reasons.items():
        same_file = files == files[row]
        place = files[row] or titles[row]
        if files[row] and same_file.sum() > 1:
            place = f"{place} #{same_file.head(row + 1).sum()} ({titles[row]})"
        notices.append(Message(reason.template, reason.values | {"place": f"{place}: "}))
    return notices
