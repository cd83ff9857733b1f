"""Which words belong to which author, or to any other group of documents."""

import numpy as np
import polars as pl

from analysis.context.vocabulary import places_among, top_words
from analysis.results import Run
from analysis.results.metadata import field_of


def top_words_of_groups(run: Run, field: str, count: int, *, shared: bool = True) -> np.ndarray:
    """The union of each group's top words, with or without those that top more than one.

    A group has the part of a word's significance that its share of the word's tokens gives it.
    """
    uses = _uses(run, field, top_words(run, run.dictionary.height))
    scores = run.dictionary["significance"].gather(uses["id"])
    tops = (
        uses.with_columns(score=scores * pl.col("count") / pl.col("count").sum().over("id"))
        .sort("score", "id", descending=[True, False])
        .filter(pl.int_range(pl.len()).over("group") < count)["id"]
    )
    return np.unique((tops if shared else tops.filter(tops.is_unique())).to_numpy())


def keenest_groups(run: Run, field: str, words: np.ndarray) -> pl.Series:
    """For each word, the group that uses it most for its size, or null if none does."""
    keenest = (
        _uses(run, field, words)
        .sort(pl.col("count") / pl.col("size"), "group", descending=[True, False])
        .unique("id", keep="first")
    )
    ordered = pl.DataFrame({"id": words})
    return ordered.join(keenest, "id", "left", maintain_order="left")["group"]


def _uses(run: Run, field: str, words: np.ndarray) -> pl.DataFrame:
    """The `count` of each word `id` in each `group`, beside the group's `size` in tokens."""
    firsts = np.searchsorted(run.tokens.starts, run.documents["start"].to_numpy())
    sizes = np.diff(firsts, append=len(run.tokens.starts))
    values = field_of(run, field)
    groups = pl.DataFrame({"group": values.cast(pl.Enum(values.unique().sort())), "size": sizes})
    chosen = places_among(run, words) >= 0
    documents = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[chosen]
    return (
        pl.DataFrame({"group": groups["group"].gather(documents), "id": run.tokens.words[chosen]})
        .group_by("group", "id")
        .agg(count=pl.len())
        .join(groups.group_by("group").sum(), "group")
        .cast({"group": pl.String, "id": pl.Int64})
        .filter(pl.col("group") != "")
    )
