"""Slow, obvious versions of what the kernels compute, on plain strings."""

import math
from collections import Counter

from hypothesis import strategies as st

texts = st.text("天地人天地，", min_size=1, max_size=24).filter(lambda text: text.strip("，"))


def runs(text):
    return [run for run in text.split("，") if run]


def substring_counts(text, max_length):
    return Counter(
        run[start:end]
        for run in runs(text)
        for start in range(len(run))
        for end in range(start + 1, min(start + max_length, len(run)) + 1)
    )


def segmentations(run, weights):
    """Every way to cut `run` into words, with its probability."""
    if not run:
        yield [], 1.0
    for size in range(1, len(run) + 1):
        if weight := weights.get(run[:size]):
            for rest, probability in segmentations(run[size:], weights):
                yield [run[:size], *rest], weight * probability


def likelihood(run, weights):
    return sum(probability for _, probability in segmentations(run, weights))


def log_likelihood(text, weights):
    return sum(math.log(likelihood(run, weights)) for run in runs(text))


def expected_counts(text, weights):
    counts = Counter()
    for run in runs(text):
        total = likelihood(run, weights)
        for words, probability in segmentations(run, weights):
            for word in words:
                counts[word] += probability / total
    return counts


def boundaries(run, weights):
    """The probability of a boundary before each character."""
    shares, total = [0.0] * len(run), likelihood(run, weights)
    for words, probability in segmentations(run, weights):
        for number in range(len(words)):
            shares[len("".join(words[:number]))] += probability / total
    return shares


def best_probability(run, weights):
    return max(probability for _, probability in segmentations(run, weights))
