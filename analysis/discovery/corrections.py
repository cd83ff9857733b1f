"""Boundaries that the user has forced or barred, each in one paragraph. They outrank all else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from analysis.corpus.codes import from_codes
from analysis.discovery.segmentation import NOT_A_WORD, Tokens
from analysis.discovery.vocabulary import Vocabulary


class Correction(NamedTuple):
    """In every line that equals `paragraph`, there is or is not a boundary before `offset`."""

    paragraph: str
    offset: int
    boundary: bool


class Places(NamedTuple):
    """Corrections as sorted code point offsets into one text."""

    forced: np.ndarray = np.empty(0, np.int64)
    barred: np.ndarray = np.empty(0, np.int64)

    def between(self, start: int, end: int) -> "Places":
        """Those in this stretch, counted from its start."""
        return Places(*(own[slice(*own.searchsorted([start, end]))] - start for own in self))


class ParagraphCorrections(NamedTuple):
    """All the corrections of one paragraph, in the stored form, which has its text only once."""

    paragraph: str
    offsets: list[int]
    boundaries: list[bool]


def group_corrections(corrections: Iterable[Correction]) -> list[ParagraphCorrections]:
    groups: dict[str, ParagraphCorrections] = {}
    for paragraph, offset, boundary in corrections:
        group = groups.setdefault(paragraph, ParagraphCorrections(paragraph, [], []))
        group.offsets.append(offset)
        group.boundaries.append(boundary)
    return list(groups.values())


def flatten_corrections(groups: Iterable[Sequence[Any]]) -> list[Correction]:
    """The inverse of `group_corrections`. Those of one paragraph share one string."""
    return [
        Correction(paragraph, offset, boundary)
        for paragraph, offsets, boundaries in groups
        for offset, boundary in zip(offsets, boundaries, strict=True)
    ]


def locate(corrections: Iterable[Correction], codes: np.ndarray) -> tuple[Places, list[Correction]]:
    """Their places in a printed text, and those that have none. The later of two wins."""
    groups = {group.paragraph: group for group in group_corrections(corrections)}
    forced: list[int] = []
    barred: list[int] = []
    matched = set()
    for start, line in _lines(codes) if groups else ():
        if group := groups.get(line):
            matched.add(group.paragraph)
            for offset, boundary in dict(zip(group.offsets, group.boundaries, strict=True)).items():
                if 0 < offset < len(line):
                    (forced if boundary else barred).append(start + offset)
    unmatched = [
        each
        for each in flatten_corrections(groups.values())
        if each.paragraph not in matched or not 0 < each.offset < len(each.paragraph)
    ]
    return Places(np.array(sorted(forced), np.int64), np.array(sorted(barred), np.int64)), unmatched


def mend(
    tokens: Tokens, places: Places, codes: np.ndarray, units: str
) -> tuple[Tokens, dict[int, str]]:
    """Splits and joins tokens of a folded text.

    The new ones are NOT_A_WORD until `name` is given their keys, which come back by token number.
    """
    if not len(tokens.words) or not (len(places.forced) or len(places.barred)):
        return tokens, {}
    starts, ends, words = tokens
    at = np.searchsorted(ends, places.forced, "right").clip(max=len(ends) - 1)
    inside = (starts[at] < places.forced) & (places.forced < ends[at])
    at, offsets = at[inside], places.forced[inside]
    # A phrase that is split at a space loses the space.
    before, after = offsets - _blank(codes[offsets - 1]), offsets + _blank(codes[offsets])
    starts, ends = np.insert(starts, at + 1, after), np.insert(ends, at, before)
    changed = np.insert(np.isin(np.arange(len(words)), at), at, True)
    words = np.insert(words, at, NOT_A_WORD)

    at = np.searchsorted(starts, places.barred)
    at = at[(at > 0) & (at < len(starts))]
    at = at[(ends[at - 1] <= places.barred) & (places.barred <= starts[at])]
    at = np.array([i for i in at if not _parted(codes, places, ends[i - 1], starts[i])], np.int64)
    changed[at] = True
    starts, ends = np.delete(starts, at), np.delete(ends, at - 1)
    changed, words = np.delete(changed, at - 1), np.delete(words, at - 1)

    kept = starts < ends
    starts, ends, words, new = starts[kept], ends[kept], words[kept], np.flatnonzero(changed[kept])
    words[new] = NOT_A_WORD
    keys = Vocabulary([from_codes(codes[starts[i] : ends[i]]) for i in new], units).keys()
    return Tokens(starts, ends, words), {i: key for i, key in zip(new, keys, strict=True) if key}


def name(tokens: Tokens, keys: Mapping[int, str], ids: Mapping[str, int]) -> None:
    """Gives the tokens that `mend` made their ids, as far as the dictionary has them."""
    for token, key in keys.items():
        tokens.words[token] = ids.get(key, NOT_A_WORD)


def _lines(codes: np.ndarray) -> Iterator[tuple[int, str]]:
    start = 0
    for line in from_codes(codes).split("\n"):
        yield start, line
        start += len(line) + 1


def _blank(codes: np.ndarray) -> np.ndarray:
    return np.array([character.isspace() for character in from_codes(codes)], np.int64)


def _parted(codes: np.ndarray, places: Places, end: int, start: int) -> bool:
    """Whether the gap between two tokens holds a line end or a forced boundary."""
    low, high = np.searchsorted(places.forced, [end, start + 1])
    return low < high or "\n" in from_codes(codes[end:start])
