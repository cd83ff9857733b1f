"""A lattice with an edge for every short string, since a word may occur only once."""

from typing import NamedTuple

import numpy as np

from analysis.discovery.lattice import Lattice, Posterior
from analysis.discovery.trie import NO_WORD, Trie
from analysis.discovery.units import UNKNOWN, Atoms
from analysis.kernels import kernel

# A known word is at least this many times as likely as all ways of piecing it together.
_KNOWN_ODDS = 1e4
_HUGE = 1e150


class Lists(NamedTuple):
    """By node: which strings of the trie get edges of their own, and what the user says of them."""

    usable: np.ndarray
    known: np.ndarray
    forbidden: np.ndarray


class Mesh(NamedTuple):
    """The edge of a string that is not usable has NO_WORD. `opens` marks each run's first unit."""

    lattice: Lattice
    units: np.ndarray
    opens: np.ndarray

    @classmethod
    def of(cls, atoms: Atoms, trie: Trie, usable: np.ndarray, span: int) -> "Mesh":
        is_unit = atoms.ids >= UNKNOWN
        opens = ~np.roll(is_unit, 1)[is_unit]
        lattice = Lattice(*_filled(*trie.lattice(atoms.ids, usable), opens, span))
        return cls(lattice, atoms.ids[is_unit], opens)

    def posterior(self, weights: np.ndarray, lists: Lists | None = None) -> Posterior:
        """Given a weight for each edge, which the lists may overwrite."""
        if lists is not None:
            _obey(*self.lattice, lists.known, lists.forbidden, weights)
        edges = np.arange(len(weights), dtype=np.uint32)
        return Lattice(edges, self.lattice.lengths).posterior(weights)

    def starts(self) -> np.ndarray:
        """The position of each edge."""
        return np.cumsum(self.lattice.lengths == 1, dtype=np.int32) - 1

    def covered(self, values: np.ndarray) -> np.ndarray:
        """For each boundary, the sum of the values of the edges that pass over it."""
        starts, size = self.starts(), len(self.units)
        entering, leaving = (
            np.bincount(at, values, size + 1) for at in (starts + 1, starts + self.lattice.lengths)
        )
        return np.cumsum(entering - leaving)[:size]


def logit(probabilities: np.ndarray) -> np.ndarray:
    probabilities = np.clip(probabilities, 1e-12, 1 - 1e-12, dtype=np.float64)
    return np.log(probabilities / (1 - probabilities))


@kernel
def _filled(
    words: np.ndarray, lengths: np.ndarray, opens: np.ndarray, span: int
) -> tuple[np.ndarray, np.ndarray]:
    room = len(words) + (span - 1) * len(opens)
    all_words, all_lengths = np.full(room, NO_WORD, np.uint32), np.empty(room, np.uint8)
    position, size, first, short = -1, 0, 0, 0
    for edge, length in enumerate(lengths):
        if length == 1:
            position, first, short = position + 1, size, 1
            while short < min(span, len(opens) - position) and not opens[position + short]:
                short += 1
            for step in range(short):
                all_lengths[first + step] = step + 1
            size += short
        if length <= short:
            all_words[first + length - 1] = words[edge]
        else:
            all_words[size], all_lengths[size] = words[edge], length
            size += 1
    return all_words[:size].copy(), all_lengths[:size].copy()


@kernel
def _obey(
    words: np.ndarray,
    lengths: np.ndarray,
    known: np.ndarray,
    forbidden: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Strikes out forbidden edges, and raises known ones above their pieces, inner ones first.

    Each edge is first divided by its single units, which changes no path's probability, so that
    the product over a long word stays within the range of floats.
    """
    singles = weights[lengths == 1]
    first = len(words)
    for position in range(len(singles) - 1, -1, -1):
        last = first
        first -= 1
        while lengths[first] != 1:
            first -= 1
        weights[first] = 1.0
        for edge in range(first + 1, last):
            weight = 0.0 if forbidden[words[edge]] else weights[edge]
            for unit in range(position, position + lengths[edge]):
                weight /= singles[unit]
            if known[words[edge]]:
                weight = max(weight, _KNOWN_ODDS * _pieced(lengths, weights, first, lengths[edge]))
            weights[edge] = min(weight, _HUGE)


@kernel
def _pieced(lengths: np.ndarray, weights: np.ndarray, edge: int, size: int) -> float:
    """The weight of all paths of two or more edges over `size` units, from `edge`'s position."""
    pieced = np.zeros(size + 1)
    pieced[0], position = 1.0, -1
    while position < size - 1:
        position += lengths[edge] == 1
        if lengths[edge] < size and position + lengths[edge] <= size:
            through = min(pieced[position], _HUGE) * weights[edge]
            pieced[position + lengths[edge]] += through
        edge += 1
    return pieced[size]
