"""Tags spliced into a run's text at their offsets, which is all that TEI and its like need."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.messages import Progress
from analysis.results.exports.escaping import escaped
from analysis.results.exports.sentences import STAGE
from analysis.results.metadata import metadata_table
from analysis.results.places import line_starts, places
from analysis.results.run import Run
from analysis.results.stretches import LINE_END, stretches

CHARACTERS_AT_ONCE = 1 << 18
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Marks(NamedTuple):
    """Markup to stand before the characters at these offsets, which ascend."""

    offsets: np.ndarray
    markup: pl.Series

    @classmethod
    def of(cls, table: pl.DataFrame, offset: str, markup: str | pl.Expr) -> "Marks":
        """From a column of offsets, and the same markup for all or an expression of the others."""
        marks = table.select(offset, markup=pl.lit(markup) if isinstance(markup, str) else markup)
        return cls(marks[offset].to_numpy(), marks["markup"])

    def between(self, low: int, high: int) -> "Marks":
        first, last = np.searchsorted(self.offsets, [low, high])
        return Marks(self.offsets[first:last], self.markup[int(first) : int(last)])


def escaped_metadata(run: Run) -> dict[str, pl.Expr]:
    """The documents' `title` and each field, which is "" where one lacks it."""
    return {values.name: escaped(pl.lit(values)) for values in metadata_table(run)}


def paragraphs(run: Run) -> pl.DataFrame:
    """The `start` and `end` of each paragraph, empty ones too."""
    starts = line_starts(run)
    return pl.DataFrame({"start": starts[:-1], "end": starts[1:] - 1})


def cite_paragraphs(run: Run) -> pl.DataFrame:
    """Return `paragraphs` with the columns of `places`, citing each from its start to its end."""
    lines = paragraphs(run)
    return lines.hstack(places(run, lines["start"].to_numpy(), ends=lines["end"].to_numpy()))


def marked_up(
    run: Run,
    progress: Progress,
    *,
    files: np.ndarray,
    opening: list[Marks],
    closing: list[Marks],
    token_tags: tuple[pl.Series, pl.Series],
    between: tuple[Marks, ...] = (),
    tag_rows: Callable[[np.ndarray, np.ndarray], np.ndarray] = lambda starts, words: words,
) -> Iterator[tuple[int, bytes]]:
    """The escaped text with its markup, in pieces numbered by the starts of `files`.

    At one offset the order is: `opening`, a token's end tag, `between`, a token's start tag,
    `closing`. Line ends are left out, so each needs a closing mark. `token_tags` are start and
    end tags by word id, or by `tag_rows`; null leaves a token bare.
    """
    size, tagged = len(run.codes), token_tags[0].is_not_null().to_numpy()

    def token_marks(offsets: np.ndarray, tags: pl.Series, low: int, high: int) -> Marks:
        chosen = slice(*np.searchsorted(offsets, np.array([low, high], offsets.dtype)))
        rows = tag_rows(run.tokens.starts[chosen], run.tokens.words[chosen])
        kept = tagged[rows]
        return Marks(offsets[chosen][kept], tags.gather(rows[kept]))

    for low in range(0, size + 1, CHARACTERS_AT_ONCE):
        progress(STAGE, low / (size + 1))
        high = low + CHARACTERS_AT_ONCE
        layers = [
            Marks(np.array([low]), pl.Series([""])),
            *(marks.between(low, high) for marks in opening),
            token_marks(run.tokens.ends, token_tags[1], low, high),
            *(marks.between(low, high) for marks in between),
            token_marks(run.tokens.starts, token_tags[0], low, high),
            *(marks.between(low, high) for marks in closing),
        ]
        yield from _spliced(run, layers, min(high, size), files)


def _spliced(run: Run, layers: list[Marks], end: int, files: np.ndarray) -> list[tuple[int, bytes]]:
    offsets = np.concatenate([marks.offsets for marks in layers])
    order = np.argsort(offsets, kind="stable")
    starts = offsets[order]
    ends = np.append(starts[1:], end)
    followed = np.flatnonzero(starts < ends)
    firsts = starts[followed] + (run.codes[starts[followed]] == LINE_END)
    texts = stretches(run.codes, firsts, ends[followed]).to_frame("text").select(escaped("text"))

    # Each mark, and then the text up to the next one if there is any.
    strings = pl.concat([*(marks.markup for marks in layers), texts["text"]], rechunk=True)
    strings = strings.gather(np.insert(order, followed + 1, len(order) + np.arange(len(followed))))
    numbers = np.searchsorted(files, starts, "right") - 1
    numbers = np.insert(numbers, followed + 1, numbers[followed])
    table = pl.DataFrame({"file": numbers, "text": strings}).set_sorted("file")
    joined = table.group_by("file", maintain_order=True).agg(pl.col("text").str.join())
    return joined.cast({"text": pl.Binary}).rows()
