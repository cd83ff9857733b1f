"""Topics, with their words and their passages."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.context.settings import ENGINES, TOPICS, check_choice, check_range
from analysis.context.stored import Stored
from analysis.context.topics.bags import Bags
from analysis.context.topics.engines import FITTERS
from analysis.messages import InputError, Progress, no_progress, translatable
from analysis.results import Run

WORDS_KEPT = 200
STAGE = translatable("Finding topics")

# A passage of a few words can be wholly of one topic by chance.
_DOUBT = 20
_DISCOUNT = 0.4


@dataclass(frozen=True, eq=False)
class Topics(Stored):
    """Topics are numbered from 1, the largest first.

    `words` has `topic`, `id`, `word`, `weight` (the word's probability in that topic) and
    `relevance` (Sievert and Shirley 2014), which discounts words that are common everywhere.
    `passages` has `start`, `end` and `size` in words, and `shares` a row for each of them.
    """

    unit: str
    words: pl.DataFrame
    passages: pl.DataFrame
    shares: np.ndarray

    @property
    def count(self) -> int:
        return self.shares.shape[1]

    @property
    def sizes(self) -> np.ndarray:
        """Each topic's share of the whole text."""
        return np.average(self.shares, axis=0, weights=self.passages["size"].to_numpy())

    def top_words(self, count: int, by: str = "weight") -> pl.DataFrame:
        ranked = self.words.sort("topic", by, descending=[False, True], maintain_order=True)
        return ranked.filter(pl.int_range(pl.len()).over("topic") < count)

    def best_passages(self, topic: int) -> pl.DataFrame:
        """Every `passage` by number, with this topic's `share`: the most typical first."""
        size = pl.col("size")
        return (
            self.passages.with_row_index("passage")
            .with_columns(share=self.shares[:, topic - 1])
            .sort(pl.col("share") * size / (size + _DOUBT), descending=True, maintain_order=True)
        )


def find_topics(
    run: Run,
    bags: Bags,
    count: int = TOPICS,
    *,
    engine: str = ENGINES[0],
    seed: int = 0,
    progress: Progress = no_progress,
) -> Topics:
    check_range("topics", count)
    check_range("seed", seed)
    check_choice("engine", engine, ENGINES)
    check_enough(bags, count)
    weights, shares = FITTERS[engine](bags, count, seed, lambda done: progress(STAGE, done))
    sizes = bags.counts.sum(axis=1)
    order = np.argsort(-(shares * sizes[:, None]).sum(axis=0), kind="stable")
    columns = np.argsort(-weights[order], axis=1, kind="stable")[:, :WORDS_KEPT]
    kept = np.take_along_axis(weights[order], columns, axis=1).ravel()
    overall = (bags.counts.sum(axis=0) / sizes.sum())[columns.ravel()]
    words = run.dictionary.select("id", "word")[bags.words[columns.ravel()]].select(
        topic=np.repeat(np.arange(1, count + 1), columns.shape[1]),
        id="id",
        word="word",
        weight=kept,
        relevance=np.log(kept) - _DISCOUNT * np.log(overall),
    )
    return Topics(bags.unit, words, bags.passages.with_columns(size=sizes), shares[:, order])


def can_hold(bags: Bags, count: int) -> bool:
    return min(bags.counts.shape) >= 2 * count


def check_enough(bags: Bags, count: int) -> None:
    if not can_hold(bags, count):
        raise InputError(
            "{count} topics need at least {needed} passages and {needed} words that recur in some"
            " but not all of them, but there are {passages} such passages and {words} such words."
            " Ask for fewer topics, use paragraphs or smaller chunks, or give more text.",
            count=count,
            needed=2 * count,
            passages=bags.counts.shape[0],
            words=bags.counts.shape[1],
        )
