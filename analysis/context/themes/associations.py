"""Themes and rules as tables of words."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from analysis.context.settings import MIN_BASKETS, MIN_CONFIDENCE, check_range
from analysis.context.stored import Stored
from analysis.context.themes.baskets import Baskets, check_enough
from analysis.context.themes.model import fit_themes
from analysis.context.themes.rules import find_rules
from analysis.context.themes.tables import with_words
from analysis.messages import Progress, no_progress
from analysis.results import Run

if TYPE_CHECKING:
    from analysis.context.themes.network import Network


@dataclass(frozen=True, eq=False)
class Contents(Stored):
    """`baskets` has the `ids`, `words` and `start` of each one that is not empty, of `total`.

    `mentions` has the `start`, `end`, `id` and `basket` of each mention. Format 1 lacks it.
    """

    baskets: pl.DataFrame
    total: int
    mentions: pl.DataFrame | None = field(default=None, kw_only=True)

    @cached_property
    def items(self) -> pl.DataFrame:
        """The `id` and `word` of each item, by id."""
        cells = self.baskets.select(id="ids", word="words").explode("id", "word")
        return cells.unique("id").sort("id")

    def list_words(self, run: Run) -> pl.Series:
        """Each word by id: the run's dictionary, and then the items that are not in it."""
        added = self.items.filter(pl.col("id") >= run.dictionary.height)
        return pl.concat([run.dictionary["word"], added["word"]])


@dataclass(frozen=True, eq=False)
class Associations(Contents):
    themes: pl.DataFrame
    rules: pl.DataFrame

    @cached_property
    def network(self) -> "Network":
        from analysis.context.themes.network import network_of  # Commands do without its imports.

        return network_of(self.themes, self.baskets)


def find_associations(
    run: Run,
    baskets: Baskets,
    min_count: int = MIN_BASKETS,
    min_confidence: float = MIN_CONFIDENCE,
    progress: Progress = no_progress,
) -> Associations:
    themes = find_themes(run, baskets, min_count, progress)
    progress("Finding rules", 0.9)
    rules = find_rules(run, baskets, min_count, min_confidence)
    contents = contents_of(run, baskets, min_count)
    return Associations(contents.baskets, contents.total, themes, rules, mentions=contents.mentions)


def contents_of(run: Run, baskets: Baskets, min_count: int = MIN_BASKETS) -> Contents:
    check_enough(baskets, min_count)
    cells = baskets.items.tocoo()
    table = (
        pl.DataFrame({"ids": baskets.words[cells.col], "start": baskets.starts[cells.row]})
        .group_by("start", maintain_order=True)
        .agg("ids")
        .select("ids", "start")
    )
    items, spans, _ = baskets.mentions
    mentions = spans.select(
        "start", "end", id=items["id"].gather(spans["item"]), basket=baskets.mention_rows
    )
    return Contents(with_words(items, table), baskets.total, mentions=mentions)


def find_themes(
    run: Run, baskets: Baskets, min_count: int = MIN_BASKETS, progress: Progress = no_progress
) -> pl.DataFrame:
    """The themes of two or more words, most significant first.

    `count` is the number of baskets with all their `words`, and `probability` the model's θ.
    """
    check_range("min-count", min_count)
    check_enough(baskets, min_count)
    items, total = baskets.split_large()
    fit = fit_themes(items, total, min_count, progress)
    first, ids = len(baskets.words), baskets.words.tolist()
    members = [[ids[item] for item in theme] for theme in fit.dictionary.themes[first:]]
    counts = fit.counts[first:].astype(np.int64)
    if total > baskets.total and members:
        # Repeating a member changes no count, and gives the themes one length.
        size = max(map(len, members))
        padded = [np.resize(theme, size) for theme in fit.dictionary.themes[first:]]
        counts = baskets.count_supporting(np.array(padded))
    themes = pl.DataFrame(
        {
            "ids": pl.Series(members, dtype=pl.List(pl.Int64)),
            "count": counts,
            "significance": fit.significance[first:].round(3),
            "probability": fit.dictionary.probabilities[first:],
        }
    )
    themes = themes.sort("significance", descending=True, maintain_order=True)
    return with_words(baskets.mentions.items, themes)
