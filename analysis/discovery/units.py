"""Text as the model sees it: runs of numbered units, parted by spaces and tokens by rule."""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
import regex

from analysis.corpus.codes import from_codes
from analysis.kernels import Result, in_parallel, kernel

# An atom is a stretch of space, a token by rule, or a unit. Units are numbered from UNKNOWN.
SPACE, BY_RULE, UNKNOWN = 0, 1, 2

# What a code point does in the scan, as bits.
_BLANK = 1  # belongs to no token
_UNIT = 2  # starts a unit
_STRING = 4  # joins its like into one atom
_MARK = 8  # belongs to the character before it
_DIGIT = 16
_IN_NUMBER = 32  # the point of 0.7
_IN_WORD = 64  # the apostrophe of whale's
_PASSED = 128  # a space that does not end a run

_UNSPACED = (
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\p{Tangut}\p{Nushu}\p{Yi}\p{Tibetan}"
    r"\p{Khitan_Small_Script}\p{Line_Break=SA}ー〆]&&[\p{L}\p{Nl}]||\p{Co}\p{Radical}]"
)
_COMMON_ROLES = {
    r"\p{Nd}": _STRING | _DIGIT,
    r"[.,．]": _IN_NUMBER,
    r"['’]": _IN_WORD,
    r"[\p{M}\p{Emoji_Modifier}\u200c\u200d\u00ad\u2060]": _MARK,
    r"[\s\p{Cc}\u200b\ufeff]": _BLANK,
}
# Later patterns override earlier ones.
_ROLES = {
    "characters": {r"\p{L}": _STRING, _UNSPACED: _UNIT, **_COMMON_ROLES},
    "letters": {r"\p{L}": _UNIT, _UNSPACED: _UNIT, **_COMMON_ROLES},
    "words": {
        r"\p{L}": _UNIT | _STRING,
        _UNSPACED: _UNIT | _STRING,
        **_COMMON_ROLES,
        r"[\p{Zs}\t]": _BLANK | _PASSED,
    },
}
_BATCH = 100_000
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


class Atoms(NamedTuple):
    """A text in order: each atom's id and code point span. The last is never a unit."""

    ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray


class Alphabet:
    """Numbers the units of texts. Letter case and variation selectors make no difference."""

    def __init__(self, units: str, spellings: Iterable[str] = ()) -> None:
        self.units = units
        self.joiner = " " if units == "words" else ""
        self._ids = {"\n": SPACE, ".": BY_RULE, "?": UNKNOWN}
        self._ids |= {unit: number for number, unit in enumerate(spellings, UNKNOWN + 1)}
        # By code point, for those met so far: its role, and its id if it stands alone.
        self._roles = np.zeros(sys.maxunicode + 1, np.uint8)
        self._numbers = np.zeros(sys.maxunicode + 1, np.uint32)

    def __len__(self) -> int:
        return len(self._ids)

    def spellings(self) -> list[str]:
        return list(self._ids)

    def encode(self, codes: np.ndarray, learn: bool = True) -> Atoms:
        """The atoms of a text, and an empty SPACE after them.

        A new unit gets a number if `learn`, and is UNKNOWN otherwise.
        """
        self._meet(codes, learn)
        return self._atoms(codes, 0, len(codes), learn)

    def shards(self, codes: np.ndarray, size: int = 1 << 15) -> "Shards":
        """The same atoms in parts of about `size`, each ending where a run does. None is learnt."""
        self._meet(codes, learn=False)
        bounds = _shard_bounds(codes, self._roles, size)
        return Shards(list(pairwise(bounds)), partial(self._atoms, codes, learn=False))

    def _meet(self, codes: np.ndarray, learn: bool) -> None:
        present = np.flatnonzero(_presence(codes)).astype(np.uint32)
        unclassified = from_codes(present[self._roles[present] == 0])
        roles = {
            ord(found): role
            for pattern, role in _ROLES[self.units].items()
            for found in regex.findall(f"(?V1){pattern}", unclassified, concurrent=False)
        }
        self._roles[list(roles)] = list(roles.values())
        new = present[(self._roles[present] & _UNIT > 0) & (self._numbers[present] <= UNKNOWN)]
        self._numbers[new] = [self._number(letter, learn) for letter in from_codes(new)]

    def _atoms(self, codes: np.ndarray, low: int, high: int, learn: bool) -> Atoms:
        # numpy asks for huge pages, which are quicker to fill than numba's small ones.
        room = [np.empty(high - low + 1, kind) for kind in (np.uint32, np.int32, np.int32)]
        count = _scan(codes, low, high, self._roles, self._numbers, *room)
        atoms = Atoms(*(column[:count] for column in room))
        longer = _longer_units(*atoms)
        for first in range(0, len(longer), _BATCH):
            batch = longer[first : first + _BATCH]
            starts, ends = atoms.starts[batch], atoms.ends[batch]
            text = from_codes(codes[starts[0] : ends[-1]])
            spans = zip((starts - starts[0]).tolist(), (ends - starts[0]).tolist(), strict=True)
            printed = [text[start:end] for start, end in spans]
            numbers = {unit: self._number(unit, learn) for unit in dict.fromkeys(printed)}
            atoms.ids[batch] = [numbers[unit] for unit in printed]
        return atoms

    def _number(self, printed: str, learn: bool) -> int:
        unit = _plain(printed)
        return self._ids.setdefault(unit, len(self._ids)) if learn else self._ids.get(unit, UNKNOWN)


class Shards:
    """Parts of a text, each scanned when it is wanted: atoms take three times its memory."""

    def __init__(self, spans: list[tuple[int, int]], scan: Callable[[int, int], Atoms]) -> None:
        self._spans, self._scan = spans, scan
        self.code_points = spans[-1][1] if spans else 0

    def __len__(self) -> int:
        return len(self._spans)

    def __getitem__(self, number: int) -> Atoms:
        return self._scan(*self._spans[number])

    def __iter__(self) -> Iterator[Atoms]:
        return starmap(self._scan, self._spans)

    def map(self, function: Callable[[Atoms], Result], threads: int) -> list[Result]:
        return in_parallel(lambda span: function(self._scan(*span)), self._spans, threads)


def contains_unit(text: str, units: str) -> bool:
    patterns = (pattern for pattern, role in _ROLES[units].items() if role & _UNIT)
    return any(regex.search(f"(?V1){pattern}", text) for pattern in patterns)


def _plain(unit: str) -> str:
    if len(unit) > 1 and not unit.isascii():
        unit = unicodedata.normalize("NFC", _INVISIBLE.sub("", unit) or unit).replace("’", "'")
    return unit.lower()


@kernel
def _presence(codes: np.ndarray) -> np.ndarray:
    present = np.zeros(sys.maxunicode + 1, np.bool_)
    for code in codes:
        present[code] = True
    return present


@kernel
def _continues(first: np.uint8, before: np.uint8, role: np.uint8, after: np.uint8) -> bool:
    """Whether the atom that began with the role `first` goes on through a character of `role`."""
    if role & _MARK:
        return first & _BLANK == 0
    if not first & _STRING:
        return False
    if role & _STRING:
        return True
    if role & _IN_NUMBER:
        return before & after & _DIGIT != 0
    return role & _IN_WORD != 0 and after & _STRING != 0 and (before | after) & _DIGIT == 0


@kernel
def _scan(
    codes: np.ndarray,
    low: int,
    high: int,
    roles: np.ndarray,
    numbers: np.ndarray,
    ids: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
) -> int:
    """Writes and counts the atoms, with each unit numbered by its first code point."""
    count, first, role = 0, np.uint8(_BLANK), np.uint8(_BLANK)
    for at in range(low, high):
        before, role, after = role, roles[codes[at]], roles[codes[min(at + 1, len(codes) - 1)]]
        if _continues(first, before, role, after):
            ends[count - 1] = at + 1
        else:
            first = role
            ids[count] = max(numbers[codes[at]], SPACE if first & _BLANK else BY_RULE)
            starts[count], ends[count] = at, at + 1
            count += first & _PASSED == 0
    if high == len(codes):
        ids[count], starts[count], ends[count] = SPACE, high, high
        count += 1
    return count


@kernel
def _longer_units(ids: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    longer, count = np.empty(len(ids), np.int32), 0
    for atom in range(len(ids)):
        longer[count] = atom
        count += (ids[atom] >= UNKNOWN) & (ends[atom] - starts[atom] > 1)
    return longer[:count]


@kernel
def _shard_bounds(codes: np.ndarray, roles: np.ndarray, size: int) -> list[int]:
    bounds, atoms, first, role = [0], 0, np.uint8(_BLANK), np.uint8(_BLANK)
    for at in range(len(codes)):
        before, role, after = role, roles[codes[at]], roles[codes[min(at + 1, len(codes) - 1)]]
        if not _continues(first, before, role, after):
            if atoms >= size and not first & (_UNIT | _PASSED):
                bounds.append(at)
                atoms = 0
            first = role
            atoms += first & _PASSED == 0
    if len(codes):
        bounds.append(len(codes))
    return bounds
