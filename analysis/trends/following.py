"""Any string through time, and the passages behind a point of its series."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analysis.corpus.citations import format_range
from analysis.corpus.codes import CODE_POINTS, from_codes
from analysis.corpus.dates import Reigns, span_of
from analysis.corpus.dates.spelling import DEFAULT_REIGNS
from analysis.corpus.value_matching import match_values
from analysis.kernels import kernel
from analysis.messages import InputError
from analysis.trends.grams import GramIndex, merge_positions

MAX_STRING = 64


def between(
    index: GramIndex, first: str | None, last: str | None, reigns: Reigns = DEFAULT_REIGNS
) -> range:
    """The bins from one date, or label of a bin, to another; an end that is not given is open."""
    window = range(
        _bins_of(index, first, reigns).start if first else 0,
        _bins_of(index, last, reigns).stop if last else len(index.labels),
    )
    if not window:
        raise InputError(
            "No text lies between those dates. It runs from {first} to {last}.",
            first=index.labels[0],
            last=index.labels[-1],
        )
    return window


def _bins_of(index: GramIndex, date: str, reigns: Reigns) -> range:
    if date in index.labels:
        return range(index.labels.index(date), len(index.labels) - index.labels[::-1].index(date))
    if index.unit == "order":
        return _find_named_bins(index, date)
    return range(*index.ticks.searchsorted(span_of(date, index.unit, reigns)))


def _find_named_bins(index: GramIndex, name: str) -> range:
    """Return the bins from the first to the last document that `name` names, in either script.

    It is a document's whole name or, failing that, its start (a work) or its end (a title).
    """
    names, length = pl.Series(index.names, dtype=pl.String), len(name := name.strip())
    works = names.str.head(length + 1).str.strip_suffix(" ")
    titles = names.str.tail(length + 1).str.strip_prefix(" ")
    for candidates in (names, works, titles):
        if matches := match_values(name, candidates, index.variants):
            documents = candidates.is_in(matches).arg_true().to_numpy()[[0, -1]]
            # A bin's first atom may follow leading spaces, so look up the document's line end.
            ends = np.append(index.document_starts[1:], index.bin_offsets[-1])[documents] - 1
            first_bin, last_bin = index.bin_offsets.searchsorted(ends, "right") - 1
            return range(first_bin, last_bin + 1)
    raise InputError("These texts are in order, and none has the title {title}.", title=name)


def occurrences(index: GramIndex, text: str, as_written: bool = False) -> np.ndarray:
    """Where a string stands, as rows of start and end offsets.

    It is sought in either script, any variant form and any case; or only `as_written`.
    Occurrences may overlap: 哈哈哈 occurs twice in 哈哈哈哈.
    """
    text = text.strip()
    if as_written and (units := index.units_of(text, 0)):
        return _to_spans(index, index.find(units), len(units))
    if (spellings := index.find_spellings(text)) is not None:
        return _to_spans(index, merge_positions(spellings), len(next(iter(spellings), ())))
    if not 0 < len(text) <= MAX_STRING:
        raise InputError("Look for a string of 1 to {most} characters.", most=MAX_STRING)
    places = np.zeros(CODE_POINTS, np.uint64)
    for place, character in enumerate(text):
        for form in index.variants.spellings(character):
            places[ord(form)] |= np.uint64(1 << place)
    ends = _match_ends(index.codes, places, np.uint64(1 << len(text) - 1))
    return np.column_stack([ends - len(text), ends])


@kernel
def _match_ends(codes: np.ndarray, places: np.ndarray, whole: np.uint64) -> np.ndarray:
    """Shift-and: bit i of `places[code]` says that the code may stand at place i of the string."""
    ends, matched = [], np.uint64(0)
    for offset, code in enumerate(codes):
        matched = (matched << np.uint64(1) | np.uint64(1)) & places[code]
        if matched & whole:
            ends.append(offset + 1)
    return np.array(ends, np.int32)


def _to_spans(index: GramIndex, positions: np.ndarray, unit_count: int) -> np.ndarray:
    return np.array([index.offsets[positions], index.offsets[positions + unit_count]]).T


def in_bins(index: GramIndex, spans: np.ndarray, window: range) -> np.ndarray:
    low, high = spans[:, 0].searchsorted(index.bin_offsets[[window.start, window.stop]])
    return spans[low:high]


def select_passages(index: GramIndex, spans: np.ndarray) -> np.ndarray:
    """Return the first of the sorted `spans` in each passage, which is a paragraph."""
    paragraphs = index.line_ends.searchsorted(spans[:, 0])
    is_first = np.ones(len(spans), bool)
    is_first[1:] = paragraphs[1:] != paragraphs[:-1]
    return spans[is_first]


def label_hits(index: GramIndex, bin_index: int, offsets: np.ndarray) -> str:
    """Return the label of the hits at the sorted `offsets`, which are all in bin `bin_index`.

    That is the bin's date or, in document order, the name of the document that has them. For hits
    in several documents of a bin, it is the range from the first of those to the last.
    """
    if len(index.names) <= len(index.labels) or not len(offsets):
        return index.labels[bin_index]
    first, last = index.documents_at(offsets[[0, -1]])
    return format_range(index.names[first], index.names[last])


def series(
    index: GramIndex, strings: Sequence[str], window: range | None = None, as_written: bool = False
) -> pl.DataFrame:
    """The occurrences of each string in each bin that has text, raw and per million characters."""
    window = range(len(index.labels)) if window is None else window
    bins = slice(window.start, window.stop)
    counts = np.zeros((len(strings), len(window)), np.int64)
    dates = index.labels[bins] * len(strings)
    for row, string in enumerate(strings):
        starts = occurrences(index, string, as_written)[:, 0]
        limits = starts.searchsorted(index.bin_offsets[window.start : window.stop + 1])
        counts[row] = np.diff(limits)
        for column in np.flatnonzero(counts[row]).tolist():
            hits = starts[limits[column] : limits[column + 1]]
            dates[row * len(window) + column] = label_hits(index, window[column], hits)
    sizes = np.tile(index.sizes[bins], len(strings))
    return pl.DataFrame(
        {
            "string": pl.Series([string for string in strings for _ in window], dtype=pl.String),
            "date": pl.Series(dates, dtype=pl.String),
            "count": counts.ravel(),
            "characters": sizes,
            "per_million": np.round(1e6 * counts.ravel() / np.maximum(sizes, 1), 2),
        }
    )


def passages(index: GramIndex, spans: np.ndarray, context: int = 30) -> pl.DataFrame:
    """`date`, `document` (its number in the corpus), `left`, `match` and `right` of each span.

    In document order, `date` is the name of the span's own document.
    """
    places = index.documents_at(spans[:, 0])
    bins = index.bin_offsets.searchsorted(spans[:, 0], "right") - 1
    rows = []
    for (start, end), place, number in zip(spans.tolist(), places, bins, strict=True):
        left = from_codes(index.codes[max(start - context, 0) : start]).rpartition("\n")[2]
        right = from_codes(index.codes[end : end + context]).partition("\n")[0]
        match = from_codes(index.codes[start:end])
        date = label_hits(index, number, np.array([start]))
        rows.append((date, int(index.documents[place]), left, match, right))
    schema = {"date": str, "document": int, "left": str, "match": str, "right": str}
    return pl.DataFrame(rows, schema, orient="row")
