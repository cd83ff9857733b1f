"""The Theme Dictionary Model (Deng, Geng and Liu 2014).

A basket picks each theme, a set of items, with that theme's probability θ, and shows the union of
what it picked. The dictionary starts as the single items, and grows in rounds: themes that share
many baskets propose their union, EM fits θ, and the insignificant themes are dropped.
"""

from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analysis.context.themes.covers import MAX_PART, parts_of, posterior
from analysis.context.themes.sets import company, holders, members_of
from analysis.messages import Progress, no_progress, translatable
from analysis.results.likelihood import log_likelihood_ratio

STAGE = translatable("Finding themes")
FALSE_DISCOVERY_RATE = 0.01

_ROUNDS = 6
_ITERATIONS = 5
_FLOOR = 0.5  # of one basket: without it, a theme whose items never stand alone has infinite ψ
_IN_USE = 0.1
_NEARLY = 0.75
_ITEM_COST = 2.0  # for each item beyond two, since there are far more large sets to find by chance

Theme = tuple[int, ...]


class Dictionary(NamedTuple):
    """Every single item, in order, and then the larger themes."""

    themes: list[Theme]
    probabilities: np.ndarray

    def only(self, kept: np.ndarray) -> "Dictionary":
        return Dictionary([self.themes[i] for i in np.flatnonzero(kept)], self.probabilities[kept])


class Fit(NamedTuple):
    """For each theme, how many baskets hold it, its significance ψ, and which baskets use it."""

    dictionary: Dictionary
    counts: np.ndarray
    significance: np.ndarray
    users: sparse.csr_array


def fit_themes(
    items: sparse.csr_array, total: int, min_count: int, progress: Progress = no_progress
) -> Fit:
    """`items` is baskets by items, and `total` the number of baskets with the empty ones."""
    singles: list[Theme] = [(item,) for item in range(items.shape[1])]
    frequencies = items.sum(axis=0)
    dictionary = Dictionary(singles, _bounded(frequencies, total))
    fit = Fit(dictionary, frequencies, np.full(len(singles), np.inf), items)
    tried: set[Theme] = set()
    for turn in range(_ROUNDS):
        progress(STAGE, turn / (_ROUNDS + 1))
        unions = _unions(fit, total, min_count)
        if not unions:
            break
        proposed = _completions(items, [*unions], min_count) | unions
        proposed = {t: n for t, n in proposed.items() if len(t) <= MAX_PART and t not in tried}
        if not proposed:
            break
        tried.update(proposed)
        # Only the BIC for now, since a weak theme may be a step to a strong one.
        themes, probabilities = fit.dictionary.only(fit.significance >= _bic(total))
        guesses = np.array([*proposed.values()]) / total / 2
        fit = _refit(
            items, total, Dictionary([*themes, *proposed], np.append(probabilities, guesses))
        )
    while True:
        progress(STAGE, _ROUNDS / (_ROUNDS + 1))
        kept = _significant(fit, total, min_count)
        if kept.all():
            return fit
        kept[_find_best_rivals(fit, np.flatnonzero(~kept), items.shape[1])] = True
        fit = _refit(items, total, fit.dictionary.only(kept))


def _refit(items: sparse.csr_array, total: int, dictionary: Dictionary) -> Fit:
    """EM: θ is the mean, over all baskets, of the posterior that a basket picked the theme."""
    themes, probabilities = dictionary
    members = members_of(themes, items.shape[1])
    held = holders(items, members)
    lifts = np.log(probabilities) - members @ np.log(_bounded(items.sum(axis=0), total))
    parts, baskets = parts_of(held, lifts)
    for _ in range(_ITERATIONS):
        uses = posterior(parts, probabilities, with_gains=False).uses
        probabilities = _bounded(np.bincount(parts.themes, uses, len(themes)), total)
    uses, gains = posterior(parts, probabilities)
    elsewhere = total - np.bincount(parts.themes, minlength=len(themes))
    significance = gains + elsewhere * np.log1p(-probabilities)
    significance[: items.shape[1]] = np.inf
    used = uses > _IN_USE
    cells = (np.ones(used.sum(), np.int32), (baskets[used], parts.themes[used]))
    counts = np.bincount(held.indices, minlength=len(themes))
    return Fit(
        Dictionary(themes, probabilities), counts, significance, sparse.csr_array(cells, held.shape)
    )


def _unions(fit: Fit, total: int, min_count: int) -> dict[Theme, int]:
    """Unions of two themes that share more baskets than chance would give, and how many."""
    uses = fit.users.sum(axis=0).astype(np.float64)
    shared = sparse.triu(company(fit.users, fit.users, min_count), 1)
    firsts, seconds, seen = shared.row, shared.col, shared.data
    expected = uses[firsts] * uses[seconds] / total
    gains = log_likelihood_ratio(seen, uses[firsts], uses[seconds], total) / 2
    promising = (seen > expected) & (gains >= _bic(total))
    themes = fit.dictionary.themes
    unions: dict[Theme, int] = {}
    for first, second, count in np.column_stack([firsts, seconds, seen])[promising].tolist():
        union = tuple(sorted({*themes[first], *themes[second]}))
        unions[union] = max(count, unions.get(union, 0))
    return {union: unions[union] for union in sorted(unions)}


def _completions(items: sparse.csr_array, themes: list[Theme], min_count: int) -> dict[Theme, int]:
    """Each theme with the items that nearly always come with it, to reach large themes at once."""
    held = holders(items, members_of(themes, items.shape[1]))
    usual = company(held, items, _NEARLY * held.count_nonzero(axis=0))
    members = usual.indices.tolist()
    whole = {tuple(members[low:high]) for low, high in pairwise(usual.indptr.tolist())}
    # A list that is too long for one theme becomes several.
    pieces = sorted(
        {
            theme[len(theme) * n // count : len(theme) * (n + 1) // count]
            for theme in whole
            for count in [-(-len(theme) // MAX_PART)]
            for n in range(count)
        }
    )
    counts = holders(items, members_of(pieces, items.shape[1])).count_nonzero(axis=0).tolist()
    return {piece: n for piece, n in zip(pieces, counts, strict=True) if n >= min_count}


def _significant(fit: Fit, total: int, min_count: int) -> np.ndarray:
    """ψ passes the BIC, and the Benjamini-Hochberg test among all pairs of themes."""
    tests = max(np.count_nonzero(fit.counts >= min_count) ** 2 / 2, 1)
    scores = _compute_scores(fit)
    ranked = -np.sort(-scores[np.isfinite(scores)])
    levels = np.minimum(FALSE_DISCOVERY_RATE * np.arange(1, len(ranked) + 1) / tests, 0.5)
    passed = ranked >= np.array([NormalDist().inv_cdf(level) for level in levels]) ** 2 / 2
    least = ranked[passed].min(initial=np.inf)
    return (scores >= least) & (fit.significance >= _bic(total))


def _compute_scores(fit: Fit) -> np.ndarray:
    return fit.significance - [_ITEM_COST * (len(theme) - 2) for theme in fit.dictionary.themes]


def _find_best_rivals(fit: Fit, failing: np.ndarray, item_count: int) -> np.ndarray:
    """Those of the `failing` themes that outscore all the others with which they share two items.

    Such rivals explain the same baskets, so each lowers the other's ψ. The best may pass alone.
    """
    failing = failing[np.argsort(-_compute_scores(fit)[failing], kind="stable")]
    members = members_of([fit.dictionary.themes[index] for index in failing], item_count)
    better, worse = (sparse.triu(members @ members.T, 1) >= 2).nonzero()
    return failing[np.setdiff1d(better, worse)]


def _bic(total: int) -> float:
    return np.log(total) / 2


def _bounded(counts: np.ndarray, total: int) -> np.ndarray:
    return np.clip(counts, _FLOOR, total - _FLOOR) / total
