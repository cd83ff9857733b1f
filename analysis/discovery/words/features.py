"""What a learned standard may attend to, about each boundary and each edge of a mesh."""

from typing import NamedTuple

import numpy as np

from analysis.discovery.corrections import Places
from analysis.discovery.units import SPACE, UNKNOWN, Atoms
from analysis.discovery.words.mesh import Mesh, logit
from analysis.discovery.words.segmenter import Segmenter
from analysis.kernels import kernel

# Stored runs hold weights by slot: to change a feature is to change the format of the run folder.
SLOT_BITS = 22
# So many of the first features, of boundaries and of edges, name a string of two units or more.
NAMING_STRINGS = (3, 1)
# Examples may show words this many units longer than the text alone can.
_LONGER = 2
_MOST_LOG_ODDS = 6.0
_FIRST_OF_EDGES = 100
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Passage(NamedTuple):
    """A mesh with each edge's position, the log odds that the text alone gives each boundary,
    and 1 or -1 where that is forced or barred."""

    atoms: Atoms
    mesh: Mesh
    starts: np.ndarray
    log_odds: np.ndarray
    settled: np.ndarray

    @classmethod
    def of(cls, atoms: Atoms, base: Segmenter, boundaries: np.ndarray, places: Places) -> "Passage":
        mesh = Mesh.of(atoms, base.trie, base.lists.usable, base.style.span + _LONGER)
        offsets, start, end = atoms.starts[atoms.ids >= UNKNOWN], atoms.starts[0], atoms.ends[-1]
        settled = np.zeros(end - start, np.int8)
        forced, barred = places.between(start, end)
        settled[forced], settled[barred] = 1, -1
        log_odds = logit(boundaries[offsets]).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS)
        return cls(atoms, mesh, mesh.starts(), log_odds, settled[offsets - start] * ~mesh.opens)


class Evidence(NamedTuple):
    """From the text alone: each unit's classes and freedom, and each node's use as a word."""

    classes: np.ndarray
    freedom: np.ndarray
    commonness: np.ndarray

    @classmethod
    def of(cls, base: Segmenter, classes: np.ndarray) -> "Evidence":
        freedom = np.digitize(base.weights.freedom(), [-3, -1.5, 0, 1.5, 3, 5]) + UNKNOWN + 1
        freedom[:UNKNOWN], freedom[base.cues.numerals > 0] = range(UNKNOWN), UNKNOWN
        return cls(classes, freedom, np.digitize(base.weights.counts, [0.2, 1, 3, 10]))


class Features(NamedTuple):
    """Slots in a table of weights, a row for each feature."""

    of_boundaries: np.ndarray
    of_edges: np.ndarray

    @classmethod
    def of(cls, passage: Passage, evidence: Evidence, standings: np.ndarray) -> "Features":
        atoms, mesh, starts, log_odds, _ = passage
        words, lengths = mesh.lattice
        ids = np.pad(atoms.ids, 2, constant_values=SPACE)
        at = np.flatnonzero(ids >= UNKNOWN)
        far_left, left, right, far_right = (ids[at + step] for step in range(-2, 2))
        of_boundaries = [(left, right), (far_left, left, right), (left, right, far_right)]
        of_edges: list[tuple[np.ndarray, ...]] = [(_spellings(mesh.units, starts, lengths),)]
        if not len(evidence.classes):  # Without a training text the others have no weight.
            return cls(_slots(of_boundaries, 0), _slots(of_edges, _FIRST_OF_EDGES))

        free = [evidence.freedom[unit] for unit in (far_left, left, right, far_right)]
        guess = np.rint(2 * (log_odds + _MOST_LOG_ODDS))
        sign = np.where(mesh.opens, 3, np.digitize(log_odds, [-0.7, 0.7]))
        of_boundaries += [
            (far_left, left),
            (right, far_right),
            (far_left, right),
            (left, far_right),
            *((unit,) for unit in (far_left, left, right, far_right)),
            (left, sign),
            (right, sign),
            (left, free[2]),
            (right, free[1]),
            (guess,),
            (free[1], free[2]),
            (sign, np.roll(sign, 1), np.roll(sign, -1)),
        ]

        before, first = left[starts], right[starts]
        last, after = right[starts + lengths - 1], far_right[starts + lengths - 1]
        size, standing = lengths.clip(max=5), standings[words]
        cuts = np.cumsum(log_odds > 0)
        closed = np.roll(sign, -1)[starts + lengths - 1]
        of_edges += [
            (size, first),
            (size, last),
            (size, before),
            (size, after),
            (size, standing),
            (size, evidence.commonness[words], standing > 0),
            (size, evidence.freedom[first], evidence.freedom[last]),
            (size, sign[starts], cuts[starts + lengths - 1] - cuts[starts], closed),
            (size, first, standing > 0),
            (size, last, standing > 0),
        ]
        for classes in evidence.classes:
            of_boundaries += [(classes[left],), (classes[right],), (classes[left], classes[right])]
            of_edges += [(size, classes[unit]) for unit in (first, last)]
        return cls(_slots(of_boundaries, 0), _slots(of_edges, _FIRST_OF_EDGES))


@kernel
def _spellings(units: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A hash of each string. Its node would betray whether the examples have it as a word."""
    hashes = np.empty(len(starts), np.uint64)
    for edge, start in enumerate(starts):
        mixed = np.uint64(0)
        for position in range(start, start + lengths[edge]):
            mixed = (mixed ^ mixed >> np.uint64(32)) * _MIXER + units[position]
        hashes[edge] = mixed
    return hashes


def _slots(features: list[tuple[np.ndarray, ...]], first_number: int) -> np.ndarray:
    slots = np.empty((len(features), len(features[0][0])), np.uint32)
    for number, parts in enumerate(features):
        mixed = np.full(slots.shape[1], first_number + number + 1, np.uint64)
        for part in parts:
            mixed *= _MIXER
            mixed ^= mixed >> np.uint64(32)
            mixed += part.astype(np.uint64, copy=False)
        slots[number] = mixed * _MIXER >> np.uint64(64 - SLOT_BITS)
    return slots
