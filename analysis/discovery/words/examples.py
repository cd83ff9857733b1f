"""Segmented text and corrections, as texts in which some boundaries are settled."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.corpus.codes import from_codes, to_codes
from analysis.discovery.corrections import Correction, Places, locate

Lines = Sequence[Sequence[str]]


class Examples(NamedTuple):
    codes: np.ndarray
    places: Places

    @classmethod
    def of_training(cls, lines: Lines, joiner: str) -> "Examples":
        codes = to_codes("\n".join(map(joiner.join, lines)))
        sizes = [
            len(token) + (len(joiner) if number < len(line) else 1)
            for line in lines
            for number, token in enumerate(line, 1)
        ]
        cut = np.zeros(len(codes) + 2, bool)
        cut[np.cumsum([0, *sizes])] = True
        return cls(codes, Places(np.flatnonzero(cut), np.flatnonzero(~cut)))

    @classmethod
    def of_corrections(cls, codes: np.ndarray, places: Places) -> "Examples":
        """The paragraphs of a text that hold a correction."""
        offsets = np.concatenate(places)
        if not len(offsets):
            return cls(codes[:0], places)
        paragraphs = np.cumsum(codes == ord("\n"), dtype=np.int32)
        kept = np.flatnonzero(np.isin(paragraphs, paragraphs[offsets]))
        return cls(codes[kept], Places(*(np.searchsorted(kept, some) for some in places)))


def outside(lines: Lines, joiner: str, codes: np.ndarray) -> np.ndarray:
    """The lines that the text lacks, each after a line end. A string counted twice would recur."""
    texts = list(dict.fromkeys(map(joiner.join, lines)))
    if texts:
        found = pl.Series([from_codes(codes)]).str.extract_many(texts, overlapping=True)
        inside = set(found[0].unique())
        texts = [text for text in texts if text not in inside]
    return to_codes("".join(f"\n{text}" for text in texts))


def shown(lines: Lines, joiner: str, codes: np.ndarray) -> Places:
    """How the training text cuts those paragraphs of a text that it has as lines."""
    paragraphs = set(from_codes(codes).split("\n")) if lines else set()
    corrections = []
    for line in lines:
        if (text := joiner.join(line)) in paragraphs:
            cuts = set(accumulate(len(token + joiner) for token in line))
            corrections += [Correction(text, at, at in cuts) for at in range(1, len(text))]
    return locate(corrections, codes)[0]
