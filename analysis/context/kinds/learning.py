"""From a few examples of each kind to the odds that any word is of it.

A logistic regression tells each kind from the others and from words drawn at random. Its surest
suggestions are then adopted as further examples, more in each round (self-training). They show
which first and last characters are usual in the kind, which ten examples could not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from analysis.context.kinds.profiles import Profiles

_ADOPTED = (20, 50, 120, 250, 400, 600)
_BACKGROUND_WORDS = 1_000
_MOST_EXAMPLES = 500
_NEWTON_STEPS = 5
_PENALTY = 0.3
_SHAPE_WEIGHT = 0.3
_WHOLENESS_WEIGHT = 0.8
_REACH = 0.5  # A word is adopted only with this share of the examples' log odds.

# The weight that the words of each role share in a regression.
_EXAMPLES, _FOLLOWERS, _RIVALS, _BACKGROUND = 10, 20, 30, 20


class Lesson(NamedTuple):
    """Rows of the profiles that are of one kind, that are not, and (a mask) that may be."""

    examples: np.ndarray
    rejected: np.ndarray
    candidates: np.ndarray


def log_odds(profiles: Profiles, lessons: Sequence[Lesson]) -> np.ndarray:
    """A row for each kind and a column for each word; minus infinity where it is no candidate."""
    draw = np.random.default_rng(0)
    background = draw.permutation(len(profiles.words))[:_BACKGROUND_WORDS]
    lessons = [
        lesson._replace(examples=draw.permutation(lesson.examples)[:_MOST_EXAMPLES])
        for lesson in lessons
    ]
    followers = [np.empty(0, np.int64) for _ in lessons]
    with threadpool_limits(1):
        for most in _ADOPTED:
            odds = _by_company(profiles, lessons, followers, background)
            followers = [_adopt(profiles, *each, most) for each in zip(odds, lessons, strict=True)]
        odds = _by_company(profiles, lessons, followers, background)
    for row, lesson, adopted in zip(odds, lessons, followers, strict=True):
        row += _SHAPE_WEIGHT * _by_shape(profiles, np.append(lesson.examples, adopted))
        row += profiles.trust + _WHOLENESS_WEIGHT * profiles.wholeness
        row[~lesson.candidates] = -np.inf
    return odds


def _by_company(
    profiles: Profiles,
    lessons: Sequence[Lesson],
    followers: Sequence[np.ndarray],
    background: np.ndarray,
) -> np.ndarray:
    members = [
        np.append(each.examples, more) for each, more in zip(lessons, followers, strict=True)
    ]
    odds = np.empty((len(lessons), len(profiles.words)), np.float32)
    for kind, lesson in enumerate(lessons):
        rivals = np.concatenate([background[:0], *members[:kind], *members[kind + 1 :]])
        roles = (
            (lesson.examples, _EXAMPLES + _FOLLOWERS * (len(followers[kind]) == 0)),
            (followers[kind], _FOLLOWERS),
            (
                lesson.rejected,
                -min(_EXAMPLES * len(lesson.rejected) / len(lesson.examples), _RIVALS),
            ),
            (rivals[:: len(rivals) // _BACKGROUND_WORDS + 1], -_RIVALS),
            (background, -_BACKGROUND - _RIVALS * (len(rivals) == 0)),
        )
        rows = np.concatenate([rows for rows, _ in roles])
        weights = np.concatenate([np.full(len(r), weight / max(len(r), 1)) for r, weight in roles])
        slopes, intercept = _regression(profiles.vectors[rows], weights.astype(np.float32))
        odds[kind] = profiles.vectors @ slopes + intercept
    return odds


def _adopt(profiles: Profiles, odds: np.ndarray, lesson: Lesson, most: int) -> np.ndarray:
    """The surest candidates, if they come near the examples. So a small kind stays small."""
    # Users confirm the surest words, which would raise a plain median and so narrow the kind.
    modest = np.median(np.sort(odds[lesson.examples])[:10])
    near = np.flatnonzero(lesson.candidates & (odds > _REACH * modest))
    return near[np.argsort(-(odds + profiles.trust)[near], kind="stable")[:most]]


def _by_shape(profiles: Profiles, members: np.ndarray) -> np.ndarray:
    """How much likelier the other words that begin, or end, like each one are to be members."""
    is_member = np.zeros(len(profiles.words))
    is_member[members] = 1
    usual, smoothing = is_member.mean(), 10
    odds = np.zeros(len(is_member))
    for shapes in profiles.shapes.T:
        others = np.bincount(shapes, is_member)[shapes] - is_member
        share = (others + smoothing * usual) / (np.bincount(shapes)[shapes] + smoothing)
        odds += np.log(share / usual)
    return odds


def _regression(vectors: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Logistic, by Newton's method. A weight's sign is its word's label.

    Importing scikit-learn would take longer than all these fits.
    """
    constant = 3  # Larger than a unit vector, so that the penalty hardly holds the intercept back.
    rows = np.column_stack([vectors, np.full(len(vectors), constant, np.float32)])
    labels, weights = weights > 0, np.abs(weights)
    slopes = np.zeros(rows.shape[1], np.float32)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-rows @ slopes))
        gradient = rows.T @ (weights * (chances - labels)) + _PENALTY * slopes
        scaled = rows * np.sqrt(weights * chances * (1 - chances))[:, None]
        slopes -= np.linalg.solve(scaled.T @ scaled + _PENALTY * np.eye(len(slopes)), gradient)
    return slopes[:-1], constant * slopes[-1]
