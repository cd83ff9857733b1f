"""Word lists against texts that may be in other forms or in the other script."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.corpus.codes import Codes, from_codes, to_codes
from analysis.corpus.script_conversion import ScriptConverter, get_script_tables, join_as_lines
from analysis.corpus.variants import SELECTOR, Variants

_CHUNK = 1 << 22


class EntryMatch(NamedTuple):
    """`distance` is 0 if exact, 1 through variants or letter case, and 2 through the script."""

    word_index: int
    entry_index: int
    distance: int


class WordMatcher:
    """An index of `words`, with which matching a list takes time in proportion to the list."""

    def __init__(self, words: Sequence[str], variants: Variants) -> None:
        self._words, self._variants = words, variants
        keys = normalize_keys(list(words), variants) if words else []
        self._word_indices: dict[str, list[int]] = {}
        for index, key in enumerate(keys):
            self._word_indices.setdefault(key, []).append(index)
        self._outlines = set(get_script_tables(variants).outlines(keys))
        self._converter = ScriptConverter(get_script_tables(variants), to_codes("".join(keys)))

    def match(self, entries: Sequence[str]) -> list[EntryMatch]:
        """Every pair of a word and one of the `entries` that spells it, in the entries' order."""
        if not entries:
            return []
        keys = normalize_keys(list(entries), self._variants)
        outlines = get_script_tables(self._variants).outlines(keys)
        candidates = [index for index, outline in enumerate(outlines) if outline in self._outlines]
        converted = self._converter.convert(
            [keys[index] for index in candidates],
            list_codes=to_codes("".join(keys)),
            find=lambda strings: self._word_indices.keys() & strings,
        )
        return [
            EntryMatch(word, index, 2 if is_converted else int(self._words[word] != entries[index]))
            for index in candidates
            for is_converted, key in enumerate([keys[index], *converted.get(keys[index], ())])
            for word in self._word_indices.get(key, ())
        ]


def match_entries(
    entries: Iterable[str], words: Sequence[str], variants: Variants
) -> NDArray[np.int64]:
    """For each word, the index of the first of its nearest entries, or -1."""
    indices = np.full(len(words), -1, dtype=np.int64)
    if entries := list(entries):
        matches = WordMatcher(words, variants).match(entries)
        for match in reversed(sorted(matches, key=attrgetter("distance"))):  # noqa: C413
            indices[match.word_index] = match.entry_index
    return indices


def adapt_to_text(
    entries: Iterable[str], folded_text: str | Codes, variants: Variants
) -> dict[str, list[str]]:
    """The folded spellings under which to seek each entry in that text, its own first."""
    entries = list(entries)
    if not entries:
        return {}
    codes = to_codes(folded_text) if isinstance(folded_text, str) else folded_text
    folded = variants.fold_all(entries)
    others = ScriptConverter(get_script_tables(variants), codes).convert(
        folded, list_codes=to_codes("".join(folded)), find=lambda strings: _find(strings, codes)
    )
    return {entry: [own, *others.get(own, ())] for entry, own in zip(entries, folded, strict=True)}


def normalize_keys(strings: list[str], variants: Variants) -> list[str]:
    """As discovery counts them: without regard to variants, case or the shape of an apostrophe."""
    return (
        variants.fold(SELECTOR.sub("", join_as_lines(strings)))
        .lower()
        .replace("’", "'")
        .split("\n")
    )


def _find(strings: list[str], codes: Codes) -> set[str]:
    """Those of `strings` that the text holds."""
    if not strings:
        return set()
    import polars as pl

    found: set[str] = set()
    overlap = max(map(len, strings))
    for start in range(0, len(codes), _CHUNK):
        chunk = pl.Series([from_codes(codes[start : start + _CHUNK + overlap])])
        found.update(chunk.str.extract_many(strings, overlapping=True)[0].unique())
    return found
