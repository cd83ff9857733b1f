"""From leaps to stories (section VII-A of the paper)."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.kernels import kernel
from analysis.messages import InputError, Progress, no_progress, reported
from analysis.trends.burst_counts import count_bursts
from analysis.trends.grams import GramIndex, Units
from analysis.trends.leaps import MIN_COUNT, REACH, all_leaps, leap_scores
from analysis.trends.rooting import excess, rooted
from analysis.trends.search import GRAM, search
from analysis.trends.vectors import choose_vector

_WINDOW = 5
_MIN_SHARE = 0.2
_SHARED_PARAGRAPHS = 0.5
_SCHEMA = {
    "root": pl.String,
    "phrase": pl.String,
    "score": pl.Float64,
    "story": pl.Int64,
    "first_bin": pl.Int64,
    "last_bin": pl.Int64,
}


class _Burst(NamedTuple):
    root: str
    phrase: str
    score: float
    peak: int
    bins: range
    positions: np.ndarray


def bursts(
    index: GramIndex, *, min_count: int = MIN_COUNT, progress: Progress = no_progress
) -> pl.DataFrame:
    """A row for each phrase that leaps, strongest first. Those of one `story` share its number.

    `date` and `bin` are the phrase's peak. From `first_bin` to `last_bin` it has `count`
    occurrences, which are in `passages` paragraphs.
    """
    if len(index.labels) < 2:
        raise InputError(
            "All the text falls in one bin of time, so nothing can rise or fall."
            " It needs several dates, or several documents in order."
        )
    found = _distinct(index, list(_connected(index, min_count, progress)))
    rows = [
        (burst.root, burst.phrase, burst.score, story, burst.bins[0], burst.bins[-1])
        for burst, story in zip(found, _story_numbers(index, found), strict=True)
    ]
    table = pl.DataFrame(rows, _SCHEMA, orient="row").with_columns(pl.col("score").round(2))
    return count_bursts(index, table)


def stories(phrases: pl.DataFrame) -> pl.DataFrame:
    """From the table of `bursts`, each story's strongest row, with its `others` as a list."""
    return (
        phrases.group_by("story", maintain_order=True)
        .agg(pl.all().first(), others=pl.col("phrase").unique(maintain_order=True).slice(1))
        .select(*phrases.columns, "others")
    )


def around(index: GramIndex, first: int, last: int) -> range:
    """The window in which a leap is connected."""
    return range(max(first - _WINDOW, 0), min(last + 1 + _WINDOW, len(index.labels)))


def _connected(index: GramIndex, min_count: int, progress: Progress) -> Iterator[_Burst]:
    """The phrase of each leap that no earlier phrase explains."""
    leaps = list(zip(*(column.tolist() for column in all_leaps(index, min_count)), strict=True))
    # At each position, the count of the commonest phrase found there.
    claims = np.zeros(len(index.ids), np.int32)
    for low, high, first, last in reported(leaps, progress, "Connecting bursts"):
        everywhere = index.order[low:high]
        leaping = index.within(everywhere, range(first, last + 1))
        if _is_explained(claims, leaping):
            continue
        units = _likeliest(index, everywhere, first, last)
        attested = index.find(units)
        counts = index.series(attested)
        first, last, peak, score = _episode(leap_scores(index, counts), counts, first, last)
        if score:
            bins = range(first, last + 1)
            positions = index.within(attested, bins)
            _claim(claims, positions, len(units))
            root, phrase = index.printed(leaping, GRAM), index.printed(positions, len(units))
            yield _Burst(root, phrase, score, peak, bins, positions)


def _likeliest(index: GramIndex, everywhere: np.ndarray, first: int, last: int) -> Units:
    """The phrase that a trigram with these positions leaps in, from bin `first` to `last`."""
    window = around(index, first, last)
    before = everywhere.searchsorted(index.bounds(window))
    trends = index.trends(window, choose_vector(before[1:] - before[:-1]))
    inside = np.zeros(len(window), bool)
    inside[first - window.start : last + 1 - window.start] = True
    root = rooted(index.ids, GRAM, everywhere[before[0] : before[-1]])
    uses = excess(trends.bounds, root.positions, inside)
    found = search(trends, root._replace(votes=root.weights * uses, uses=uses), _MIN_SHARE)
    position, length, _ = max(found, key=lambda phrase: phrase[2])
    return index.units_at(position, length)


@kernel
def _episode(
    scores: np.ndarray, counts: np.ndarray, first: int, last: int
) -> tuple[int, int, int, float]:
    """The first, last and peak bin, and the score, of the leap that is strongest in these bins."""
    first = last = first + int(scores[first : last + 1].argmax())
    if not scores[first]:
        return first, last, first, 0.0
    while scores[max(first - REACH, 0) : first].any():
        earliest = max(first - REACH, 0)
        first = earliest + int(scores[earliest:first].argmax())
    while scores[last + 1 : last + 1 + REACH].any():
        last += 1 + int(scores[last + 1 : last + 1 + REACH].argmax())
    peak = first + int(counts[first : last + 1].argmax())
    return first, last, peak, scores[first : last + 1].sum()


@kernel
def _claim(claims: np.ndarray, positions: np.ndarray, length: int) -> None:
    for position in positions:
        for i in range(position, position + length):
            claims[i] = max(claims[i], len(positions))


@kernel
def _is_explained(claims: np.ndarray, positions: np.ndarray) -> bool:
    """Whether a trigram mostly lies in phrases already found, or across the edge of a commoner."""
    explained = 0
    for position in positions:
        left, right = claims[position], claims[position + GRAM - 1]
        explained += min(left, right) > 0 or max(left, right) > 5 * len(positions)
    return explained > 0.75 * len(positions)


def _distinct(index: GramIndex, found: list[_Burst]) -> list[_Burst]:
    """Strongest first, without repeats, in either script, or mere parts of a phrase of its date."""
    simplify = cache(index.lookup.simplify)
    by_peak: dict[int, list[_Burst]] = defaultdict(list)
    for burst in sorted(found, key=lambda burst: (-len(burst.phrase), -burst.score)):
        if not any(
            simplify(burst.phrase) in simplify(longer.phrase)
            and 3 * len(longer.positions) > 2 * len(burst.positions)
            for longer in by_peak[burst.peak]
        ):
            by_peak[burst.peak].append(burst)
    kept = [burst for same_date in by_peak.values() for burst in same_date]
    return sorted(kept, key=lambda burst: (-burst.score, burst.peak, burst.phrase))


def _story_numbers(index: GramIndex, found: list[_Burst]) -> Iterator[int]:
    """Each phrase's story: that of half its paragraphs, or else a new one."""
    line_ends = index.line_ends
    told: dict[int, int] = {}
    count = 0
    for burst in found:
        paragraphs = dict.fromkeys(line_ends.searchsorted(index.offsets[burst.positions]).tolist())
        earlier = Counter(told[paragraph] for paragraph in paragraphs if paragraph in told)
        story = max(earlier, key=earlier.__getitem__, default=0)
        if earlier[story] < _SHARED_PARAGRAPHS * len(paragraphs):
            story = count = count + 1
        for paragraph in paragraphs:
            told.setdefault(paragraph, story)
        yield story
