"""How much each kind of evidence counts in each kind of text, and which kind a text is."""

import unicodedata
from typing import NamedTuple

import numpy as np

from analysis.discovery.units import UNKNOWN, Alphabet, Atoms


class Style(NamedTuple):
    """Unless said otherwise, a field multiplies a term in the log odds of a boundary."""

    bias: float
    branching: float  # the log odds that branching entropy alone gives
    burst: float  # against: the pair of units recurs nearby
    nominal: float  # against: the unit before both opens and closes clauses, as nouns do
    particle: float  # the next unit nearly always closes a clause
    variety: float  # a unit has many different neighbours on that side
    facing: float  # a unit tends to have a boundary on that side
    averted: float  # or on its other side
    numeral: float  # one unit of the two is a numeral
    length_cost: float  # in log weight, for each character beyond two
    novelty: float  # the weight of the spelling model against the counts
    units_a_character: float
    confidence: float  # scales the final log odds, so that they are calibrated

    def toward(self, other: "Style", share: float) -> "Style":
        return Style(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))

    @property
    def span(self) -> int:
        """The longest word that needs no list."""
        return round(4 * self.units_a_character)


CLASSICAL = Style(2.0, 0.25, 0.5, 1.0, 25.0, 1.5, 2.0, 0.6, 2.0, 3.0, 6.0, 1.0, 0.18)
MODERN = Style(-0.4, 0.35, 0.0, 0.5, 0.0, 0.0, 0.4, 0.45, 3.0, 6.0, 3.0, 1.0, 0.28)
ALPHABETIC = Style(-2.4, 1.3, 0.0, 0.0, 0.0, 0.4, 1.7, 0.25, 2.0, 5.0, 0.6, 2.2, 0.22)

# Typical clause lengths, in units. A classical clause has about four words of one character.
_CLASSICAL_CLAUSE, _MODERN_CLAUSE, _UNPUNCTUATED = 4.5, 8.0, 50.0
# An edition without punctuation is an old one, but of what age cannot be told.
_UNPUNCTUATED_SHARE = 0.4


def style_of(atoms: Atoms, alphabet: Alphabet, setting: str) -> Style:
    """Between classical and modern by the length of clauses, and alphabetic by its letters."""
    counts = np.bincount(atoms.ids, minlength=len(alphabet))[UNKNOWN:]
    letters = [not alphabet.joiner and _is_letter(unit) for unit in alphabet.spellings()[UNKNOWN:]]
    modern = {"classical": 0.0, "modern": 1.0}[setting] if setting != "auto" else _modernity(atoms)
    return CLASSICAL.toward(MODERN, modern).toward(ALPHABETIC, counts[letters].sum() / counts.sum())


def _modernity(atoms: Atoms) -> float:
    runs = np.diff(np.flatnonzero(atoms.ids < UNKNOWN), prepend=-1) - 1
    runs = runs[runs > 0]
    clause = np.average(np.log(runs), weights=runs)
    if clause > np.log(_UNPUNCTUATED):
        return _UNPUNCTUATED_SHARE
    return float(np.interp(clause, np.log([_CLASSICAL_CLAUSE, _MODERN_CLAUSE]), [0, 1]))


def _is_letter(unit: str) -> bool:
    """Ideographs and syllables are set in squares; private characters stand in for them."""
    return unicodedata.east_asian_width(unit[0]) != "W" and unicodedata.category(unit[0])[0] != "C"
