"""How well a topic's words hang together, as a guide to the number of topics."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.context.settings import ENGINES, MAX_MODELS, SWEEP, check_range
from analysis.context.stored import Stored
from analysis.context.topics.bags import Bags
from analysis.context.topics.model import Topics, can_hold, check_enough, find_topics
from analysis.kernels import in_parallel, thread_count
from analysis.messages import InputError, Progress, no_progress
from analysis.results import Run

TOP_WORDS = 10

_MODELS_AT_ONCE = 2  # Each takes its own memory.


@dataclass(frozen=True, eq=False)
class Sweep(Stored):
    """`scores` has each number of `topics` and its mean `coherence`."""

    scores: pl.DataFrame


def coherence(bags: Bags, topics: Topics) -> list[float]:
    """For each topic, the mean NPMI of the pairs of its ten top words within passages."""
    tops = topics.top_words(TOP_WORDS)["id"].to_numpy().reshape(topics.count, -1)
    return npmi(bags, np.searchsorted(bags.words, tops))


def npmi(bags: Bags, tops: np.ndarray) -> list[float]:
    """The same for any rows of columns of the bags. Importing gensim's would outlast a fit."""
    held, pairs = (bags.counts > 0).tocsc(), np.triu_indices(tops.shape[1], 1)

    def of_topic(columns: np.ndarray) -> float:
        some = held[:, columns].astype(np.float64)
        shares = (some.T @ some).toarray() / held.shape[0]
        both, by_chance = shares + 1e-12, np.outer(shares.diagonal(), shares.diagonal())
        return float((np.log(both / by_chance) / -np.log(both))[pairs].mean())

    return list(map(of_topic, tops))


def sweep(
    run: Run,
    bags: Bags,
    counts: Iterable[int] = SWEEP,
    *,
    engine: str = ENGINES[0],
    seed: int = 0,
    progress: Progress = no_progress,
) -> Sweep:
    """Fits a model with each number of topics for which there is enough text."""
    wanted = sorted(set(counts))
    if not 1 <= len(wanted) <= MAX_MODELS:
        raise InputError("Give from 1 to {limit} numbers of topics.", limit=MAX_MODELS)
    for count in wanted:
        check_range("topics", count)
    check_enough(bags, wanted[0])
    done = {count: 0.0 for count in wanted if can_hold(bags, count)}

    def score(count: int) -> float:
        def report(stage: str, share: float) -> None:
            done[count] = share
            progress(stage, sum(done.values()) / len(done))

        topics = find_topics(run, bags, count, engine=engine, seed=seed, progress=report)
        return float(np.mean(coherence(bags, topics)))

    scores = in_parallel(score, list(done), min(thread_count(None), _MODELS_AT_ONCE))
    return Sweep(pl.DataFrame({"topics": list(done), "coherence": scores}))
