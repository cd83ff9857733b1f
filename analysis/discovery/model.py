"""A fitted dictionary, ready to segment the text it came from or any other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.discovery.corrections import Places
from analysis.discovery.known_words import compute_span_bonuses, constrain_known_spans
from analysis.discovery.lattice import Lattice
from analysis.discovery.segmentation import NOT_A_WORD, Tokens, cut, mark_boundaries
from analysis.discovery.trie import Trie
from analysis.discovery.units import Atoms, Shards
from analysis.discovery.vocabulary import Vocabulary
from analysis.kernels import one_by_one

_NOWHERE = Places()
_ABOVE_ANY_THRESHOLD = 2.0


class Segmentation(NamedTuple):
    """Tokens, and for each code point the probability of a boundary just before it."""

    tokens: Tokens
    boundaries: np.ndarray


class WordStatistics(NamedTuple):
    """The columns of a dictionary that segmentation needs. `known` is a mask."""

    probabilities: np.ndarray
    occurrences: np.ndarray
    known: np.ndarray


class Model:
    """Word i of the dictionary is `nodes[i]` of the trie; one of probability zero is left out."""

    def __init__(self, trie: Trie, nodes: np.ndarray, words: WordStatistics) -> None:
        probabilities = words.probabilities
        self._trie = trie
        self._span_bonuses = None
        if words.known.any():
            known_mask, occurrences = np.zeros(trie.size, bool), np.zeros(trie.size)
            known_mask[nodes], occurrences[nodes] = words.known, words.occurrences
            self._span_bonuses = compute_span_bonuses(trie, known_mask, occurrences)
            self._span_bonuses[nodes[probabilities == 0]] = 0
        self._word_ids = np.full(trie.size, NOT_A_WORD, np.int32)
        self._word_ids[nodes] = np.arange(len(nodes))
        self._weights = np.zeros(trie.size)
        # A unit that the model has never seen is as likely as its rarest word.
        self._weights[trie.lengths == 1] = probabilities[probabilities > 0].min()
        self._weights[nodes] = probabilities
        self._usable = self._weights > 0
        self._log_weights = np.log(
            self._weights, where=self._usable, out=np.full(trie.size, -np.inf)
        )

    @classmethod
    def of_words(cls, keys: Sequence[str], words: WordStatistics, units: str) -> "Model":
        vocabulary = Vocabulary(keys, units)
        return cls(vocabulary.trie, vocabulary.nodes, words)

    def segment(
        self, codes: np.ndarray, threshold: float, threads: int, places: Places = _NOWHERE
    ) -> Segmentation:
        """Segments a folded text."""
        shards = self._trie.alphabet.shards(codes)
        return self.segment_shards(shards, {}, threshold, threads, places)

    def segment_shards(
        self,
        shards: Shards,
        lattices: dict[int, Lattice],
        threshold: float,
        threads: int,
        places: Places,
        given: np.ndarray | None = None,
    ) -> Segmentation:
        """Uses up the `lattices` that are at hand. The boundary probabilities may be `given`."""
        boundaries = np.zeros(shards.code_points, np.float32) if given is None else given

        def segment(number: int) -> Tokens:
            atoms = shards[number]
            lattice = lattices.pop(number, None) or self._lattice(atoms)
            if given is None:
                by_unit = lattice.posterior(self._weights).boundaries
                mark_boundaries(atoms, by_unit, boundaries)
            return self._cut(atoms, lattice, boundaries, threshold, places)

        parts = one_by_one(segment, range(len(shards)), threads)
        return Segmentation(Tokens.joined(parts, shards.code_points), boundaries)

    def recut(
        self, codes: np.ndarray, boundaries: np.ndarray, threshold: float, places: Places = _NOWHERE
    ) -> Tokens:
        """Cuts a folded passage whose boundary probabilities are already known."""
        atoms = self._trie.alphabet.encode(codes, learn=False)
        return self._cut(atoms, self._lattice(atoms), boundaries, threshold, places)

    def _lattice(self, atoms: Atoms) -> Lattice:
        return self._trie.lattice(atoms.ids, self._usable)

    def _cut(
        self,
        atoms: Atoms,
        lattice: Lattice,
        boundaries: np.ndarray,
        threshold: float,
        places: Places,
    ) -> Tokens:
        """Also writes the corrections and known words among these atoms into `boundaries`."""
        start = atoms.starts[0]
        corrections = Places(*(each + start for each in places.between(start, atoms.ends[-1])))
        constraints = [corrections]
        _write_constraints(boundaries, corrections)
        if self._span_bonuses is not None:
            spans = constrain_known_spans(atoms, lattice, self._span_bonuses, boundaries)
            constraints.append(spans)
            _write_constraints(boundaries, spans)
            _write_constraints(boundaries, corrections)
        tokens = cut(atoms, lattice, self._log_weights, self._word_ids, boundaries, threshold)
        for forced, _ in constraints:
            boundaries[forced] = np.minimum(boundaries[forced], 1.0)
        return tokens


def _write_constraints(boundaries: np.ndarray, constraints: Places) -> None:
    boundaries[constraints.forced], boundaries[constraints.barred] = _ABOVE_ANY_THRESHOLD, 0.0
