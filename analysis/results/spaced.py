"""A segmented text written out with spaces between its tokens."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from analysis.corpus.codes import from_codes
from analysis.discovery.segmentation import Tokens
from analysis.kernels import kernel

_TOKENS_AT_ONCE = 1 << 16
_LINE_END, _SPACE, _IN_PHRASE = map(ord, "\n _")
_SPACES = tuple(code for code in range(0x3001) if chr(code).isspace())


class SegmentedText(NamedTuple):
    """The printed text, its tokens, and the probability of a boundary before each code point."""

    codes: np.ndarray
    tokens: Tokens
    boundaries: np.ndarray

    def __str__(self) -> str:
        """A line a paragraph, with one space between tokens and `_` for a space inside one."""
        return "".join(self._pieces())

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(self._pieces())

    def _pieces(self) -> Iterator[str]:
        starts, ends, _ = self.tokens
        for low in range(0, len(starts), _TOKENS_AT_ONCE):
            high = low + _TOKENS_AT_ONCE
            yield from_codes(_spaced(self.codes, starts[low : high + 1], ends[low:high]))


@kernel
def _spaced(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Each token and its separator. `starts` has one more than `ends`, unless the text ends."""
    spaced = np.empty(ends[-1] - starts[0] + len(ends), np.uint32)
    size = 0
    for token, end in enumerate(ends):
        for offset in range(starts[token], end):
            code = codes[offset]
            spaced[size] = _IN_PHRASE if code <= _SPACES[-1] and code in _SPACES else code
            size += 1
        ends_line = token + 1 == len(starts)
        for offset in range(end, end if ends_line else starts[token + 1]):
            ends_line |= codes[offset] == _LINE_END
        spaced[size] = _LINE_END if ends_line else _SPACE
        size += 1
    return spaced[:size]
