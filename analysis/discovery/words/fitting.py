"""EM for a dictionary with a spelling model for new words, and odds on each boundary."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.discovery.em import RESOLUTION, summed
from analysis.discovery.lattice import MAX_WORD_LENGTH, Posterior
from analysis.discovery.words.cues import tendency
from analysis.discovery.words.mesh import Lists, Mesh
from analysis.discovery.words.styles import Style
from analysis.kernels import kernel

# The columns of a tally by unit: its places in word types, and the boundaries beside its tokens.
_ALONE, _FIRST, _INNER, _LAST, _BEFORE, _AFTER = range(6)
_SMOOTHING = 0.5
_PRIOR_OCCURRENCES = 1.5
_LENGTHS = np.arange(MAX_WORD_LENGTH + 1)


class Weights(NamedTuple):
    """An edge weighs (count + novelty × spelling) × length factor × odds of its first boundary.

    A count leaves out one average occurrence, so that no string is evidence for itself. `by_unit`
    has the spelling model, and each unit's factors on the odds, in the columns of a tally.
    """

    counts: np.ndarray
    by_unit: np.ndarray
    novelty: np.ndarray
    length_factors: np.ndarray

    def posterior(self, mesh: Mesh, odds: np.ndarray, lists: Lists | None) -> Posterior:
        return mesh.posterior(_edge_weights(*mesh.lattice, mesh.units, odds, *self), lists)

    def freedom(self) -> np.ndarray:
        """How much each unit adds to the log odds of the boundaries on its two sides."""
        return np.log(self.by_unit[:, _BEFORE] * self.by_unit[:, _AFTER])


def fit(
    shards: list[tuple[Mesh, np.ndarray]],
    occurrences: np.ndarray,
    leanings: np.ndarray,
    lists: Lists | None,
    style: Style,
    max_length: int,
    iterations: Iterable[int],
    threads: int,
) -> Weights:
    """A shard is a mesh with its odds. At first all strings are alike, and only the odds count."""
    size, units = len(occurrences), leanings.shape[1]
    unit_counts = occurrences[:units]
    others = 1 - 1 / np.maximum(occurrences, 1)
    background = np.sqrt(unit_counts + 0.5)
    background *= _SMOOTHING * np.count_nonzero(unit_counts) / background.sum()
    excess = np.clip(_LENGTHS / style.units_a_character - 2, 0, 3)
    length_factors = np.exp(-style.length_cost * excess) * (max_length >= _LENGTHS)

    def parts(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        by_word, by_unit, by_length = np.split(sums, [size, size + 6 * units])
        return by_word, by_unit.reshape(units, 6), by_length

    def expect(weights: Weights, counts: np.ndarray, sums: np.ndarray, shard: tuple) -> None:
        mesh, odds = shard
        edges, boundaries, _ = weights.posterior(mesh, odds, lists)
        words, lengths = mesh.lattice
        _tally(words, lengths, mesh.units, edges, boundaries, counts, RESOLUTION, *parts(sums))

    def maximise(tokens: np.ndarray, by_unit: np.ndarray, types: np.ndarray) -> Weights:
        spelling = by_unit[:, :_BEFORE].T + background
        learned = tendency(by_unit[:, _BEFORE:].T, unit_counts, _PRIOR_OCCURRENCES)
        log_odds = leanings + style.facing * learned + style.averted * learned[::-1]
        novelty = style.novelty * (types + 1e-3)
        return Weights(
            counts=(tokens * others).astype(np.float32),
            by_unit=np.column_stack([*(row / row.sum() for row in spelling), *np.exp(log_odds)]),
            novelty=novelty,
            length_factors=length_factors / (tokens.sum() + novelty.sum()),
        )

    by_unit = np.column_stack([np.ones((units, _BEFORE)), *np.exp(leanings)])
    weights = Weights(np.zeros(size, np.float32), by_unit, np.ones(len(_LENGTHS)), length_factors)
    counts = (occurrences * others / 2).astype(np.float32)
    for _ in iterations:
        add = partial(expect, weights, counts)
        weights = maximise(*parts(summed(shards, add, size + 6 * units + len(_LENGTHS), threads)))
        counts = weights.counts
    return weights


@kernel
def _edge_weights(
    words: np.ndarray,
    lengths: np.ndarray,
    units: np.ndarray,
    odds: np.ndarray,
    counts: np.ndarray,
    by_unit: np.ndarray,
    novelty: np.ndarray,
    length_factors: np.ndarray,
) -> np.ndarray:
    # Words are looked up in a loop without branches, where cache misses overlap.
    weights = np.empty(len(words))
    for edge in range(len(words)):
        weights[edge] = counts[words[edge]]
    one = np.uint64(1)
    end, previous, shorter, boundary, begun = np.uint64(0), np.uint64(0), 0, 1.0, 1.0
    for edge in range(len(words)):
        length = lengths[edge]
        if length == 1:
            unit = units[end]
            boundary = odds[end] * by_unit[previous, _AFTER] * by_unit[unit, _BEFORE]
            spelling, begun = by_unit[unit, _ALONE], by_unit[unit, _FIRST]
            end, previous = end + one, np.uint64(unit)
        else:
            unit = units[end + length - one - one]
            # A listed word beyond the mesh's span has only its count.
            begun *= length == shorter + 1
            spelling = begun * by_unit[unit, _LAST]
            begun *= by_unit[unit, _INNER]
        weights[edge] += novelty[length] * spelling
        weights[edge] *= length_factors[length] * boundary
        shorter = length
    return weights


@kernel
def _tally(
    words: np.ndarray,
    lengths: np.ndarray,
    units: np.ndarray,
    edges: np.ndarray,
    boundaries: np.ndarray,
    counts: np.ndarray,
    resolution: float,
    tokens: np.ndarray,
    by_unit: np.ndarray,
    types: np.ndarray,
) -> None:
    """Adds up expected tokens and word types, of which a token is 1 / (1 + the other tokens)."""
    shares = np.empty(len(words), np.int64)
    for number, word in enumerate(words):
        tokens[word] += np.int64(edges[number] * resolution + 0.5)
        shares[number] = edges[number] * resolution / (1 + counts[word])
    one = np.uint64(1)
    end, longer, after = np.uint64(len(units)), 0, int(resolution)
    for back in range(len(words)):
        edge = np.uint64(len(words) - 1 - back)
        length, share = lengths[edge], shares[edge]
        types[length] += share
        unit = units[end + length - one - one]
        if length > 1:
            by_unit[unit, _LAST] += share
            by_unit[unit, _INNER] += longer
            longer += share
        else:
            end -= one
            before = int(boundaries[end] * resolution)
            by_unit[unit, _ALONE] += share
            by_unit[unit, _FIRST] += longer
            by_unit[unit, _BEFORE] += before
            by_unit[unit, _AFTER] += after
            longer, after = 0, before
