"""The word table, and the segmented text by sentence and by token."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from analysis.corpus.codes import to_codes
from analysis.messages import Progress
from analysis.results.exports.kinds import Kinds, kinds_by_word
from analysis.results.exports.sentences import Batch, batches
from analysis.results.places import documents_at, line_starts, placed, places
from analysis.results.run import WORD_COLUMNS, Run
from analysis.results.stretches import parted, scattered, stretches

BETWEEN_NOTES = " | "
_FIGURES = pl.Series([f"{hundredths / 100:.2f}" for hundredths in range(101)])
_FIGURE_CODES = np.array([to_codes(f"{figure} ") for figure in _FIGURES])


def word_table(
    run: Run, kinds: Kinds, *, tentative: bool = False, with_kind: bool = False
) -> pl.DataFrame:
    """The columns of words.csv, and `kind` if any are given or it is asked for."""
    listed = pl.col("rank").is_not_null() | (pl.col("tentative") & tentative)
    more = ["kind"] * (with_kind or bool(kinds)) + ["occurrences", "tentative"] * tentative
    return (
        run.dictionary.with_columns(kind=kinds_by_word(run, kinds).head(-1))
        .filter(listed & ~pl.col("forbidden"))
        .select(*WORD_COLUMNS, *more)
    )


def sentence_table(run: Run, kinds: Kinds, progress: Progress) -> Iterator[pl.DataFrame]:
    for batch, facts in token_facts(run, kinds, progress):
        starts, ends = batch.starts[batch.firsts], batch.ends[batch.lasts]
        figures = _FIGURE_CODES.take(_hundredths(run, batch), axis=0)
        table = places(run, starts, ends=ends).with_columns(
            text=stretches(run.codes, starts, ends),
            tokens=batch.joined(run.codes, within="_"),
            boundary_probabilities=parted(
                figures.ravel(), (batch.lasts + 1) * figures.shape[1] - 1
            ),
        )
        if kinds:
            named = facts["kind"].is_not_null().arg_true().to_numpy()
            words = stretches(run.codes, batch.starts[named], batch.ends[named])
            tagged = facts["kind"].scatter(named, words + "/" + facts["kind"][named])
            table = table.with_columns(kinds=batch.gathered(tagged, " "))
        if "commentary" in facts:
            table = table.with_columns(batch.gathered(facts["commentary"], BETWEEN_NOTES))
        yield table


def token_table(run: Run, kinds: Kinds, progress: Progress) -> Iterator[pl.DataFrame]:
    for batch, facts in token_facts(run, kinds, progress):
        yield places(run, batch.starts, ends=batch.ends).with_columns(
            facts["sentence"],
            stretches(run.codes, batch.starts, batch.ends).alias("token"),
            _FIGURES.gather(_hundredths(run, batch)).alias("boundary_probability"),
            *facts.drop("sentence", *["kind"] * (not kinds)),
        )


def token_facts(run: Run, kinds: Kinds, progress: Progress) -> Iterator[tuple[Batch, pl.DataFrame]]:
    """For each token: `sentence` (from 1), `kind` and, if the run has any, the `commentary` that
    follows it."""
    word_kinds, notes = kinds_by_word(run, kinds), _notes_by_token(run)
    sentences = low = 0
    for batch in batches(run, progress):
        numbers = sentences + np.cumsum(batch.opens_sentence)
        table = pl.DataFrame({"sentence": numbers, "kind": word_kinds.gather(batch.words)})
        if notes.height:
            here = notes.filter(pl.col("token").is_between(low, low + table.height, "left"))
            commentary = scattered(here["text"], here["token"] - low, table.height)
            table = table.with_columns(commentary=commentary)
        yield batch, table
        sentences, low = numbers[-1], low + table.height


def _hundredths(run: Run, batch: Batch) -> np.ndarray:
    """The probability of the boundary before each token."""
    return np.rint(100 * run.boundaries[batch.starts]).astype(int)


def _notes_by_token(run: Run) -> pl.DataFrame:
    """A note goes with the token before it, or at the start of a paragraph with the one after."""
    notes, starts, lines = placed(run, "notes"), run.tokens.starts, line_starts(run)
    offsets = notes["offset"].to_numpy().astype(starts.dtype)
    before = np.searchsorted(starts, offsets) - 1
    own_line = lines[np.searchsorted(lines, offsets, "right") - 1]
    opens = (before < 0) | (starts[before] < own_line)
    tokens = np.minimum(before + opens, len(starts) - 1)
    return (
        notes.with_columns(token=tokens)
        .filter(pl.col("document") == documents_at(run, starts[tokens]))
        .group_by("token", maintain_order=True)
        .agg(pl.col("text").str.join(BETWEEN_NOTES))
    )
