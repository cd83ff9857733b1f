"""Measures the spans of a text that no punctuation or line end breaks, for the memory estimate."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from analysis.corpus.codes import to_codes
from analysis.discovery.units import UNKNOWN, Alphabet

MIN_UNPUNCTUATED_UNITS = 50
"""A clause of punctuated text is shorter than this."""

MIN_LONG_UNITS = 1 << 15
"""The usual size of a shard. A shard ends only where a span does, so a longer span enlarges it."""

_WINDOW_CHARACTERS = 1 << 20


class UnbrokenSpans(NamedTuple):
    """`unit_count` is the total of the unpunctuated spans, and `long_lengths` is descending."""

    unit_count: int = 0
    long_lengths: tuple[int, ...] = ()


def measure_spans(texts: Iterable[str], units: str) -> UnbrokenSpans:
    """Counts in `units`, the setting. Memory does not grow with the length of `texts`."""
    alphabet, unit_count, open_length = Alphabet(units), 0, 0
    long_lengths: list[int] = []
    for window in _iter_windows(texts):
        ids = alphabet.encode(to_codes(window)).ids[:-1]  # Without the space that `encode` adds.
        breaks = np.flatnonzero(ids < UNKNOWN)
        lengths = np.diff(breaks, prepend=-1 - open_length, append=len(ids)) - 1
        lengths, open_length = lengths[:-1], lengths[-1]
        unit_count += int(lengths[lengths >= MIN_UNPUNCTUATED_UNITS].sum())
        long_lengths += lengths[lengths >= MIN_LONG_UNITS].tolist()
    return UnbrokenSpans(unit_count, tuple(sorted(long_lengths, reverse=True)))


def _iter_windows(texts: Iterable[str]) -> Iterator[str]:
    """`texts`, each followed by a line end, in pieces of at most twice _WINDOW_CHARACTERS."""
    pieces, size = [], 0
    for text in texts:
        for start in range(0, len(text), _WINDOW_CHARACTERS):
            pieces.append(text[start : start + _WINDOW_CHARACTERS])
            if (size := size + len(pieces[-1]) + 1) >= _WINDOW_CHARACTERS:
                yield "".join(pieces)
                pieces, size = [], 0
        pieces.append("\n")
    yield "".join(pieces)
