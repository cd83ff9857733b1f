"""The kernels that search an index: for a string, and for the phrases that grow from a root.

The latter is the Connector's bounded depth-first search, through the strings that the text
attests. At each step the occurrences of the phrase so far vote: for the unit that follows them,
weighted by how closely its trigram keeps time with the phrase, or for an end. A phrase's share is
the product of the shares of the votes on its path.
"""

from typing import NamedTuple

import numpy as np

from analysis.discovery.units import UNKNOWN
from analysis.kernels import kernel

GRAM = 3
MAX_LENGTH = 40
BRANCHES = 5
# A unit that follows less often than this is one of a scatter, which shows an end.
_BRANCH_SHARE = 0.15
# Punctuation shows an end as surely as this many scattered units.
_BREAK_VOTES = 3.0
SIMILAR = 0.97
# Below the paper's threshold a trigram loses votes, half of them at a similarity of 0.82.
_SHARPNESS = 4
# So few occurrences are checked sooner than another trigram is looked up.
_FEW = 50

VECTORS = ("FT", "DFT", "CFT")
FT, DFT, CFT = range(len(VECTORS))
_RIGHT, _LEFT, _DONE = range(3)


class Trends(NamedTuple):
    """The series of an index's grams within some bins, as vectors of one kind."""

    ids: np.ndarray
    order: np.ndarray
    bounds: np.ndarray
    """The position at which each of those bins starts, and the last one ends."""
    vector: int
    classes: np.ndarray
    """For each unit id, the id that it votes as, so that 會 and 会 can count as one."""


class Root(NamedTuple):
    """Where a search starts, and what each occurrence counts for."""

    length: int
    positions: np.ndarray
    weights: np.ndarray
    """In a phrase's series."""
    votes: np.ndarray
    """On whether a phrase ends, which copies of one passage cannot show."""
    uses: np.ndarray
    """On which way it goes on, which they can."""


class _Path(NamedTuple):
    """A phrase so far."""

    share: float
    side: int
    before: int
    """How many of its units precede the root."""
    length: int
    members: np.ndarray
    """Which of the root's occurrences it has."""


@kernel
def find(ids: np.ndarray, order: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Checks the occurrences of the string's rarest trigram. Only a bigram's are out of order."""
    rarest, shift = order, 0
    for start in range(max(len(units) - GRAM, 0) + 1):
        gram = units[start : start + GRAM]
        found = order[_bound(ids, order, gram, False) : _bound(ids, order, gram, True)]
        if start == 0 or len(found) < len(rarest):
            rarest, shift = found, start
        if len(rarest) < _FEW:
            break
    if len(units) <= GRAM:
        return rarest
    positions = np.empty(len(rarest), np.int32)
    count = 0
    for position in rarest:
        start, i = position - shift, 0
        while start >= 0 and i < len(units) and ids[start + i] == units[i]:
            i += 1
        positions[count] = start
        count += i == len(units)
    return positions[:count]


@kernel
def _bound(ids: np.ndarray, order: np.ndarray, gram: np.ndarray, after: bool) -> int:
    """Where the positions of a gram begin in `order`, or with `after` where they end."""
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        i = 0
        while i < len(gram) and ids[order[middle] + i] == gram[i]:
            i += 1
        if after if i == len(gram) else ids[order[middle] + i] < gram[i]:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def search(trends: Trends, root: Root, min_share: float) -> list[tuple[int, int, float]]:
    """Whole phrases, each as a position, a length and a share, likeliest branch first.

    They grow to the right and then to the left. A path is dropped below `min_share` unless it is
    the likeliest, which bounds the search.
    """
    pending = [_Path(1.0, _RIGHT, 0, root.length, np.arange(len(root.positions)))]
    found: list[tuple[int, int, float]] = []
    while pending:
        path = pending.pop()
        if found and path.share < min_share:
            continue
        if path.side == _DONE:
            found.append((root.positions[path.members[0]] - path.before, path.length, path.share))
            continue
        end, options = _step(trends, root, path)
        options.append(
            _Path(path.share * end, path.side + 1, path.before, path.length, path.members)
        )
        first = len(pending)
        for option in options:
            place = len(pending)
            while place > first and pending[place - 1].share > option.share:
                place -= 1
            pending.insert(place, option)
    return found


@kernel
def _step(trends: Trends, root: Root, path: _Path) -> tuple[float, list[_Path]]:
    """The share of the votes for an end, and the ways to go on."""
    none = [path][:0]
    if path.length >= MAX_LENGTH:
        return 1.0, none
    beyond = path.length if path.side == _RIGHT else -1
    following = trends.classes[trends.ids[root.positions[path.members] - path.before + beyond]]
    if following.min() == following.max():
        if following[0] < UNKNOWN or len(following) < 2:
            return 1.0, none
        return 0.0, [_grown(path, path.members, path.share)]

    likely, for_end = _tally(following, root, path.members)
    branches = []
    going_on = support = 0.0
    for uses, votes, members in likely:
        similarity = _similarity(trends, root, path, _grown(path, members, 0.0))
        in_time = min(max(similarity / SIMILAR, 0), 1) ** _SHARPNESS
        branches.append((members, uses, in_time))
        going_on += votes * in_time
        support += uses * in_time
    if not going_on or not support:
        return 1.0, none
    end = for_end / (for_end + going_on)
    each = path.share * (1 - end) / support
    return end, [
        _grown(path, members, each * uses * in_time) for members, uses, in_time in branches
    ]


@kernel
def _grown(path: _Path, members: np.ndarray, share: float) -> _Path:
    return _Path(share, path.side, path.before + (path.side == _LEFT), path.length + 1, members)


@kernel
def _tally(
    following: np.ndarray, root: Root, members: np.ndarray
) -> tuple[list[tuple[float, float, np.ndarray]], float]:
    """The uses, votes and members of each unit worth trying, and the votes for an end."""
    keys = np.sort(following.astype(np.int64) << 32 | members)
    groups = []
    all_votes, all_uses, first = 0.0, 0.0, 0
    while first < len(keys):
        unit, last, votes, uses = keys[first] >> 32, first, 0.0, 0.0
        while last < len(keys) and keys[last] >> 32 == unit:
            keys[last] -= unit << 32
            votes += root.votes[keys[last]]
            uses += root.uses[keys[last]]
            last += 1
        votes, uses = max(votes, 0.0), max(uses, 0.0)
        groups.append((unit, uses, votes, keys[first:last]))
        all_votes, all_uses, first = all_votes + votes, all_uses + uses, last

    likely = [(0.0, 0.0, members)][:0]
    for_end = 0.0
    for unit, uses, votes, group in groups:
        is_common = votes > _BRANCH_SHARE * all_votes or uses > _BRANCH_SHARE * all_uses
        if is_common and unit >= UNKNOWN and len(group) > 1:
            likely.insert(sum([other[0] >= uses for other in likely]), (uses, votes, group))
            for_end += likely.pop()[1] if len(likely) > BRANCHES else 0.0
        else:
            for_end += votes * (_BREAK_VOTES if unit < UNKNOWN else 1.0)
    return likely, for_end


@kernel
def _similarity(trends: Trends, root: Root, path: _Path, branch: _Path) -> float:
    """The paper's simScore, the best of simRoot, simParent and simStem, with a fourth.

    That one compares the longer phrase itself with the shorter, so that a trigram is not
    turned down for what it does in other phrases.
    """
    score = _cosine(_of_path(trends, root, path), _of_path(trends, root, branch))
    if score < SIMILAR:
        start = root.positions[branch.members[0]]
        shorter = trends.ids[start - path.before :][: path.length]
        longer = trends.ids[start - branch.before :][: branch.length]
        is_right = path.side == _RIGHT
        trigram = _of_string(trends, longer[-GRAM:] if is_right else longer[:GRAM])
        parent = shorter[-GRAM:] if is_right else shorter[:GRAM]
        for other in (trends.ids[start : start + root.length], parent, _stem(trends, shorter)):
            score = max(score, _cosine(trigram, _of_string(trends, other)))
    return score


@kernel
def path_similarity(trends: Trends, units: np.ndarray) -> float:
    """The paper's simPath."""
    stem, product = _of_string(trends, _stem(trends, units)), 1.0
    for i in range(max(len(units) - GRAM, 0) + 1):
        product *= max(_cosine(stem, _of_string(trends, units[i : i + GRAM])), 0)
    return product


@kernel
def _stem(trends: Trends, units: np.ndarray) -> np.ndarray:
    """The rarest trigram, whose series is nearest to that of the whole phrase."""
    stem, least = units, np.inf
    for i in range(max(len(units) - GRAM, 0) + 1):
        count = _counts(trends, units[i : i + GRAM]).sum()
        if count < least:
            stem, least = units[i : i + GRAM], count
    return stem


@kernel
def _of_string(trends: Trends, units: np.ndarray) -> np.ndarray:
    return direction(_counts(trends, units), trends.vector)


@kernel
def _counts(trends: Trends, units: np.ndarray) -> np.ndarray:
    counts, number = np.zeros(len(trends.bounds) - 1), 0
    for position in find(trends.ids, trends.order, units):
        if trends.bounds[0] <= position < trends.bounds[-1]:
            number = _bin(trends.bounds, position, number)
            counts[number] += 1
    return counts


@kernel
def _of_path(trends: Trends, root: Root, path: _Path) -> np.ndarray:
    counts, number = np.zeros(len(trends.bounds) - 1), 0
    for member in path.members:
        number = _bin(trends.bounds, root.positions[member], number)
        counts[number] += root.weights[member]
    return direction(counts, trends.vector)


@kernel
def _bin(bounds: np.ndarray, position: int, likely: int) -> int:
    if bounds[likely] <= position < bounds[likely + 1]:
        return likely
    return int(np.searchsorted(bounds, position, "right")) - 1


@kernel
def direction(counts: np.ndarray, vector: int) -> np.ndarray:
    """A series as a vector of length 1, in one of the three ways of the paper's section V."""
    values = np.log10(counts + 1) if vector == CFT else counts
    if vector != FT:
        values = values[1:] - values[:-1]
    return values / (np.sqrt(_cosine(values, values)) or 1.0)


@kernel
def _cosine(one: np.ndarray, other: np.ndarray) -> float:
    """Of two directions. numba's own product would have to load SciPy."""
    return (one * other).sum()
