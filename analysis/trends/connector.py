"""From a root to the phrases that it is part of."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.messages import InputError
from analysis.trends.following import in_bins, occurrences, select_passages
from analysis.trends.grams import GramIndex, Units, merge_positions
from analysis.trends.leaps import MIN_COUNT, leap_scores
from analysis.trends.rooting import excess, rooted
from analysis.trends.search import GRAM, MAX_LENGTH, VECTORS, Root, path_similarity, search
from analysis.trends.vectors import choose_vector, flatness

MAX_FLATNESS = 0.98
MAX_PHRASES = 10
MIN_SHARE = 0.02
_LEAP_PART = 0.8
# A root that leaps, and yet is the whole phrase outside its leaps, tells the reader little.
_BARE_ROOT = 0.25


class Phrase(NamedTuple):
    text: str
    score: float
    """The share of the root's use that this phrase accounts for, from 0 to 1."""
    occurrences: int
    """In either script, as `following.occurrences` counts them."""
    sim_path: float
    vector: str
    units: Units
    """Those of its commonest spelling."""
    passages: int
    """The paragraphs that hold its `occurrences`."""


def connect(
    index: GramIndex, root: str, *, window: range | None = None, vector: str | None = None
) -> list[Phrase]:
    """The best phrase and then its alternatives, within a `window` of bins or in all of them.

    The root is sought in either script. Raises InputError, with the reason,
    for a root that is not valid.
    """
    if vector not in (None, *VECTORS):
        raise InputError("The vector is FT, DFT or CFT, not {vector}.", vector=str(vector))
    window = range(len(index.labels)) if window is None else window
    root_length = len(index.lookup.list_alternatives(root.strip()))
    if not 2 <= root_length <= MAX_LENGTH:
        raise InputError(
            "“{root}” is not a root, which has 2 to {most} characters, or words in a text with"
            " spaces, and no punctuation or digits.",
            root=root[:50],
            most=MAX_LENGTH,
        )
    everywhere = merge_positions(index.find_spellings(root) or {})
    bins = slice(window.start, window.stop)
    series = index.series(everywhere)
    leaping = leap_scores(index, series, chosen=True)[bins] > 0
    _check(root, series[bins], bool(leaping.any()))

    vector = vector or choose_vector(series[bins])
    trends = index.trends(window, vector, merge_scripts=True)
    root_positions = index.within(everywhere, window)
    start = rooted(index.ids, root_length, root_positions)
    views = _views(index, window, start, series, leaping)
    scores: dict[Units, float] = defaultdict(float)
    for number, (view, part) in enumerate(views):
        for position, length, share in search(trends, view, MIN_SHARE):
            is_bare = number > 0 and length == root_length
            units = index.find_commonest_spelling(position, length, root_positions)
            scores[units] += part * share * (_BARE_ROOT if is_bare else 1)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:MAX_PHRASES]
    kept = [ranked[0], *(other for other in ranked[1:] if scores[other] >= MIN_SHARE)]
    return [_phrase(index, window, vector, found, scores[found]) for found in kept]


def phrase_table(found: Mapping[str, Sequence[Phrase]]) -> pl.DataFrame:
    """The phrases of each root, in order. `count` is of occurrences."""
    rows = [
        (root, p.text, round(p.score, 4), p.occurrences, round(p.sim_path, 4), p.vector)
        for root, phrases in found.items()
        for p in phrases
    ]
    columns = ["root", "phrase", "score", "count", "sim_path", "vector"]
    return pl.DataFrame(rows, columns, orient="row")


def chain(index: GramIndex, phrase: Phrase) -> list[str]:
    """The phrase's trigrams, as they are printed."""
    first = index.find(phrase.units)[:1]
    size = min(GRAM, len(phrase.units))
    return [index.printed(first + i, size) for i in range(len(phrase.units) - size + 1)]


def _views(
    index: GramIndex, window: range, start: Root, series: np.ndarray, leaping: np.ndarray
) -> list[tuple[Root, float]]:
    """The root in its leaps and in its everyday use, each with its part of the score."""
    if not leaping.any():
        return [(start, 1.0)]
    bins, bounds = slice(window.start, window.stop), index.bounds(window)
    weighted = series.astype(np.float64)
    weighted[bins] = np.bincount(index.bins_at(start.positions), start.weights, len(series))[bins]
    uses = excess(bounds, start.positions, leaping)
    everyday = (start, 1 - _LEAP_PART)
    if (original := leap_scores(index, weighted, chosen=True)[bins] > 0).any():
        votes = start.weights * excess(bounds, start.positions, original)
        return [(start._replace(votes=votes, uses=uses), _LEAP_PART), everyday]
    # A leap of mere copies shows the way, but decides the end only by its share of the root.
    part = float(np.clip(uses.mean(), 0, _LEAP_PART))
    copied, guided = start._replace(votes=uses, uses=uses), start._replace(uses=uses)
    return [(copied, part), (guided, _LEAP_PART - part), everyday]


def _check(root: str, counts: np.ndarray, leaps: bool) -> None:
    """The test for a valid root (step 3 of the paper)."""
    if counts.sum() < MIN_COUNT:
        raise InputError(
            "“{root}” is too rare for a root: its count is {count}, and it needs {least}.",
            root=root,
            count=int(counts.sum()),
            least=MIN_COUNT,
        )
    if len(counts) < 2 and not leaps:
        raise InputError("“{root}” has no trend: all the text falls in one bin of time.", root=root)
    if (similarity := flatness(counts)) > MAX_FLATNESS and not leaps:
        raise InputError(
            "“{root}” is too steady for a root: its similarity to a flat line is {similarity:.3f},"
            " above {most}.",
            root=root,
            similarity=similarity,
            most=MAX_FLATNESS,
        )


def _phrase(index: GramIndex, window: range, vector: str, units: Units, score: float) -> Phrase:
    positions = index.within(index.find(units), window)
    similarity = path_similarity(index.trends(window, vector), np.array(units, index.ids.dtype))
    text = index.printed(positions, len(units))
    spans = in_bins(index, occurrences(index, text), window)
    passage_count = len(select_passages(index, spans))
    return Phrase(text, score, len(spans), similarity, vector, units, passage_count)
