"""Word vectors: the truncated singular value decomposition of the PPMI matrix."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from analysis.context.maps.contexts import background_of, cooccurrences, ppmi
from analysis.context.projection import main_axes, unit_rows
from analysis.context.settings import DIMENSIONS, EMBEDDED_WORDS, check_range
from analysis.context.stored import Stored
from analysis.context.vocabulary import top_words
from analysis.messages import InputError, Progress, no_progress
from analysis.results import Run

MIN_WORDS = 3
_WORDS_PER_CHUNK = 1000


@dataclass(frozen=True, eq=False)
class Embedding(Stored):
    """The unit `vectors` of the top `words`, and the `axes` in which any other word can be put."""

    words: np.ndarray
    vectors: np.ndarray
    background: np.ndarray
    axes: np.ndarray

    def vectors_of(self, run: Run, words: np.ndarray) -> np.ndarray:
        """A word of which nothing is known, such as one that is never a token, has zeros."""
        order = np.argsort(self.words)
        rows = order[np.searchsorted(self.words, words, sorter=order) % len(order)]
        vectors, others = self.vectors[rows], self.words[rows] != words
        if others.any():
            scores = ppmi(cooccurrences(run, words[others]), self.background)
            vectors[others] = unit_rows(scores @ self.axes)
        return vectors

    def neighbours(self, run: Run, word: int, count: int = 15) -> pl.DataFrame:
        """The top words that are used most like this one: `id`, `word` and cosine `similarity`."""
        similarity = self.vectors @ self.vectors_of(run, np.array([word]))[0]
        return (
            run.dictionary.select("id", "word")[self.words]
            .with_columns(similarity=similarity)
            .filter(pl.col("id") != word, pl.col("similarity") > 1e-4)
            .sort("similarity", descending=True, maintain_order=True)
            .head(count)
        )

    def write_word2vec(self, run: Run, file: IO[bytes]) -> None:
        file.writelines(self.iter_word2vec(run))

    def iter_word2vec(self, run: Run) -> Iterator[bytes]:
        """The word2vec text format, in which a space within a word has to be an underscore."""
        names = run.dictionary["word"].gather(self.words).str.replace_all(r"\s", "_")
        yield b"%d %d\n" % self.vectors.shape
        for start in range(0, len(names), _WORDS_PER_CHUNK):
            rows = slice(start, start + _WORDS_PER_CHUNK)
            table = pl.DataFrame(self.vectors[rows], orient="row").insert_column(0, names[rows])
            yield table.write_csv(
                include_header=False, separator=" ", quote_style="never", float_precision=6
            ).encode()


def embed(
    run: Run,
    size: int = EMBEDDED_WORDS,
    dimensions: int = DIMENSIONS,
    progress: Progress = no_progress,
) -> Embedding:
    """Embeds the first `size` words of words.csv, in fewer dimensions if there are few words."""
    check_range("embedded words", size)
    check_range("dimensions", dimensions)
    words = top_words(run, size)
    check_embedded_count(len(words))
    progress("Counting contexts", 0.0)
    counts = cooccurrences(run, words)
    background = background_of(counts)
    scores = ppmi(counts, background)
    progress("Embedding words", 0.4)
    with threadpool_limits(1):  # The last digits would otherwise depend on the number of cores.
        axes = main_axes(scores, min(dimensions, len(words)))
    return Embedding(words, unit_rows(scores @ axes), background, axes)


def check_embedded_count(word_count: int) -> None:
    if word_count < MIN_WORDS:
        raise InputError(
            "A map needs at least {needed} words, but this run found {found}. Give it more text:"
            " some thousands of characters at least.",
            needed=MIN_WORDS,
            found=word_count,
        )
