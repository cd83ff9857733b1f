"""The overcomplete dictionary: every string that is short enough and frequent enough."""

from itertools import pairwise

import numpy as np

from analysis.discovery.trie import Strings
from analysis.discovery.units import UNKNOWN
from analysis.kernels import in_parallel, kernel
from analysis.messages import InputError

MAX_CANDIDATES = 20_000_000
MAX_OCCURRENCES = 2_000_000_000
_GROUPS = 16


def frequent_strings(ids: np.ndarray, max_length: int, min_count: int, threads: int) -> Strings:
    """The first occurrence of each candidate, single units included; prefixes come first."""
    positions, bounds = _positions_by_unit(ids)
    shares = np.linspace(0, len(positions), _GROUPS + 1)[:-1]
    groups = np.unique(np.append(np.searchsorted(bounds, shares), len(bounds) - 1))
    sizes: list[tuple[int, int]] = []

    def grow(group: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        buckets = bounds[group[0] : group[1] + 1]
        starts, lengths, occurrences = _grow(
            ids, positions, buckets, len(bounds), max_length, min_count, MAX_CANDIDATES
        )
        sizes.append((len(starts), occurrences))
        if np.any(np.sum(sizes, axis=0) > (MAX_CANDIDATES, MAX_OCCURRENCES)):
            raise InputError(
                "With max-length {max_length} and min-count {min_count} this text has more "
                "candidates than fit in memory. Raise min-count or lower max-length.",
                max_length=max_length,
                min_count=min_count,
            )
        return starts, lengths

    starts, lengths = zip(*in_parallel(grow, pairwise(groups), threads), strict=True)
    return Strings(ids, np.concatenate(starts), np.concatenate(lengths))


@kernel
def _positions_by_unit(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A counting sort: unit u stands at `positions[bounds[u] : bounds[u + 1]]`."""
    bounds = np.zeros(ids.max() + 2, np.int64)
    for unit in ids:
        bounds[unit + 1] += unit >= UNKNOWN
    bounds = np.cumsum(bounds)
    slots = bounds.copy()
    positions = np.empty(bounds[-1], np.uint32)
    for position, unit in enumerate(ids):
        if unit >= UNKNOWN:
            positions[slots[unit]] = position
            slots[unit] += 1
    return positions, bounds


@kernel
def _grow(
    ids: np.ndarray,
    positions: np.ndarray,
    buckets: np.ndarray,
    alphabet_size: int,
    max_length: int,
    min_count: int,
    limit: int,
) -> tuple[np.ndarray, np.ndarray, int]:
    """Splits each string's bucket of positions by the next unit, depth first.

    Rearranges only its own buckets of `positions`, and gives up once it has more than `limit`.
    """
    widest = np.diff(buckets).max()
    members, following = np.empty(widest, np.uint32), np.empty(widest, np.uint32)
    distinct = np.empty(alphabet_size + 1, np.uint32)
    counts, slots = np.zeros(alphabet_size, np.uint32), np.empty(alphabet_size, np.uint32)
    starts: list[np.uint32] = []
    lengths, occurrences = [], 0
    pending = [(buckets[i - 1], buckets[i], 1) for i in range(len(buckets) - 1, 0, -1)]
    while pending and len(starts) <= limit:
        low, high, length = pending.pop()
        size = high - low
        if size == 0:
            continue
        starts.append(positions[low])
        lengths.append(np.uint8(length))
        occurrences += size
        if length == max_length or size < min_count:
            continue

        kinds = 0
        for i in range(size):
            members[i] = positions[low + i]
            following[i] = ids[members[i] + length]
        for unit in following[:size]:
            distinct[kinds] = unit
            kinds += counts[unit] == 0
            counts[unit] += 1
        for unit in distinct[:kinds]:
            slots[unit] = low
            if unit >= UNKNOWN and counts[unit] >= min_count:
                pending.append((low, low + counts[unit], length + 1))
            low += counts[unit]
            counts[unit] = 0
        for i in range(size):
            positions[slots[following[i]]] = members[i]
            slots[following[i]] += 1
    return np.array(starts), np.array(lengths), occurrences
