"""A map: words placed in a plane by the cosine distances between their vectors."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from analysis.context.maps.embedding import Embedding
from analysis.context.scaling import scale
from analysis.context.settings import RANGES
from analysis.context.stored import Stored
from analysis.messages import InputError, Progress, no_progress
from analysis.results import Run


@dataclass(frozen=True, eq=False)
class WordMap(Stored):
    """`points` has the `id`, `word`, `x`, `y` and `count` of each word."""

    points: pl.DataFrame


def word_map(
    run: Run, embedding: Embedding, words: np.ndarray, progress: Progress = no_progress
) -> WordMap:
    """Lays out these words, in this order, whether or not they are among the embedded ones."""
    check_mapped_count(len(words))
    progress("Laying out the map", 0.7)
    vectors = embedding.vectors_of(run, words)
    with threadpool_limits(1):
        distances = vectors @ vectors.T
        np.subtract(1, distances, out=distances)
        x, y = scale(distances, vectors).astype(np.float64).round(5).T
    return WordMap(run.dictionary[words].select("id", "word", x=x, y=y, count="count"))


def check_mapped_count(word_count: int) -> None:
    limit = RANGES["mapped words"][1]
    if not word_count:
        raise InputError("None of the chosen words is a word of this run, so none can be mapped.")
    if word_count > limit:
        raise InputError(
            "A map holds at most {limit} words, but {found} were chosen.",
            limit=limit,
            found=word_count,
        )
