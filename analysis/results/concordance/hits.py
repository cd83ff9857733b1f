"""The places that a search found. Only those that are asked for are ever turned into text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from analysis.corpus.codes import CODE_POINTS, to_codes
from analysis.messages import InputError
from analysis.results.caching import per_run
from analysis.results.metadata import documents_where
from analysis.results.places import places
from analysis.results.run import Run
from analysis.results.searchable import searchable
from analysis.results.stretches import LINE_END, stretches
from analysis.results.table_parts import TableParts

ORDERS = ("text", "left", "right")
COLUMNS = ("document", "citation", "left", "match", "right", "position", "commentary")
CONTEXT = 20

# The nearest twelve characters are sorted by, and three code points make one number.
_STEPS = range(0, 12, 3)
_CODE_BITS = 21
_CHARACTERS_AT_ONCE = 1 << 21


@dataclass(frozen=True, eq=False)
class Hits:
    """Spans of the searchable text. It can be counted and sliced, as a paginator expects."""

    run: Run
    starts: np.ndarray
    ends: np.ndarray

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: slice | np.ndarray) -> "Hits":
        return replace(self, starts=self.starts[which], ends=self.ends[which])

    @property
    def documents(self) -> np.ndarray:
        return searchable(self.run).documents[self._parts]

    @property
    def in_commentary(self) -> np.ndarray:
        return self.starts > len(self.run.codes)

    @property
    def offsets(self) -> np.ndarray:
        """Where each hit stands in the run's text; for one in a note, where the note does."""
        offsets, noted, text = (
            self.starts.astype(np.int64),
            self.in_commentary,
            searchable(self.run),
        )
        offsets[noted] = text.anchors[text.parts_at(offsets[noted])]
        return offsets

    def in_documents(self, documents: Iterable[int]) -> "Hits":
        return self[np.isin(self.documents, np.fromiter(documents, np.int64))]

    def where(self, filters: Mapping[str, str | Iterable[str]]) -> "Hits":
        """Those in documents that have, in every field given, one of the values given."""
        return self.in_documents(documents_where(self.run, filters)) if filters else self

    def sorted(self, order: str, ranks: range | None = None) -> "Hits":
        """By the text, or by the characters to the left (nearest first) or to the right.

        With `ranks`, only the hits at those places of the order, which is far quicker.
        """
        if order not in ORDERS:
            raise InputError("The order must be text, left or right, not {order}.", order=order)
        if ranks is None:
            keys = [self._key(order, step) for step in _STEPS if order != "text"]
            table = pl.DataFrame([*keys, self._key("text"), self.starts], orient="col")
            return self[table.select(pl.arg_sort_by(table.columns)).to_series().to_numpy()]
        ranks = range(len(self))[ranks.start : ranks.stop]
        if not ranks:
            return self[:0]
        # Only those whose first key is that of a wanted hit need any other.
        key = self._key(order)
        low, high = np.sort(key)[[ranks[0], ranks[-1]]]
        first = ranks.start - np.count_nonzero(key < low)
        return self[(low <= key) & (key <= high)].sorted(order)[first : first + len(ranks)]

    def lines(self, context: int = CONTEXT) -> pl.DataFrame:
        """COLUMNS, and for a link to the reader `document_index`, `start` and `end`.

        The context stops where its document or note does, and shows a line end as a space.
        """
        text, noted, offsets = searchable(self.run), self.in_commentary, self.offsets
        low, high = text.starts[self._parts], text.ends[self._parts]
        context = min(context, len(text.codes))
        starts, ends = self.starts.astype(np.int64), self.ends.astype(np.int64)
        printed_ends = np.where(noted, offsets, ends)
        return (
            places(self.run, offsets, noted, ends=printed_ends)
            .with_columns(
                left=stretches(text.codes, np.maximum(starts - context, low), starts),
                match=stretches(text.codes, starts, ends),
                right=stretches(text.codes, ends, np.minimum(ends + context, high)),
                commentary=pl.Series(noted),
                document_index=pl.Series(self.documents),
                start=pl.Series(offsets),
                end=pl.Series(printed_ends),
            )
            .select(*COLUMNS, "document_index", "start", "end")
        )

    def table(self, context: int = CONTEXT) -> Iterator[pl.DataFrame]:
        """COLUMNS for every hit, in parts, as `write_csv` and `csv_download` take them."""
        longest = int(np.max(self.ends - self.starts, initial=1))
        step = max(1, _CHARACTERS_AT_ONCE // (2 * context + longest))
        lows = range(0, max(len(self), 1), step)
        parts = (self[low : low + step].lines(context).select(COLUMNS) for low in lows)
        return TableParts(parts, len(self))

    @cached_property
    def _parts(self) -> np.ndarray:
        return searchable(self.run).parts_at(self.starts)

    def _key(self, order: str, skipped: int = 0) -> np.ndarray:
        """A number to sort by: the place, or three characters of context with variants folded."""
        if order == "text":  # A note is printed before the character at its offset.
            return 2 * self.offsets - self.in_commentary
        text, key = searchable(self.run), np.zeros(len(self), np.int64)
        if order == "left":
            nearest, way, room = self.starts - 1, -1, self.starts - text.starts[self._parts]
        else:
            nearest, way, room = self.ends, 1, text.ends[self._parts] - self.ends
        for step in range(skipped, skipped + _STEPS.step):
            codes = _standards(self.run).take(text.codes.take(nearest + way * step, mode="clip"))
            codes[step >= room] = LINE_END
            key <<= _CODE_BITS
            key |= codes
        return key


@per_run
def _standards(run: Run) -> np.ndarray:
    """For each code point, the one that it counts as wherever it stands."""
    forms = [form for rule in run.variants.rules for form in (rule.standard, *rule.forms)]
    table = np.arange(CODE_POINTS, dtype=np.uint32)
    table[to_codes("".join(forms))] = to_codes("".join(map(run.variants.standard, forms)))
    return table
