"""Tables whose rows are sets of words, with `ids` and `words`: named, narrowed and flattened."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import polars as pl
from scipy import sparse

from analysis.results import Run
from analysis.results.places import places


def with_words(items: pl.DataFrame, table: pl.DataFrame) -> pl.DataFrame:
    """Puts `words` after a table's `ids`. `items` has the `id` and `word` of each."""
    lookup = pl.element().replace_strict(items["id"], items["word"], return_dtype=pl.String)
    return table.insert_column(1, table["ids"].list.eval(lookup).alias("words"))


def with_any(table: pl.DataFrame, words: Iterable[int]) -> pl.DataFrame:
    wanted = [int(word) for word in words]
    return table.filter(pl.col("ids").list.eval(pl.element().is_in(wanted)).list.any())


def with_kinds(table: pl.DataFrame, kinds: pl.Series, wanted: Iterable[str]) -> pl.DataFrame:
    """Rows with a word of each wanted kind, or two if it is wanted twice. `kinds` is by word id."""
    found = _looked_up(table["ids"], kinds)
    enough = (found.list.count_matches(kind) >= times for kind, times in Counter(wanted).items())
    return table.filter(True, *enough)


def holding(table: pl.DataFrame, width: int) -> sparse.csc_array:
    """The table as ones and zeros, with a column for each id below `width`."""
    ids = table["ids"]
    cells = (np.repeat(np.arange(len(ids)), ids.list.len().to_numpy()), ids.explode().to_numpy())
    return sparse.csc_array((np.ones(len(cells[0]), np.int64), cells), (len(ids), width))


def flat_themes(themes: pl.DataFrame) -> pl.DataFrame:
    return themes.select(_spaced(pl.col("words")), "count", "significance")


def flat_pairs(pairs: pl.DataFrame) -> pl.DataFrame:
    words = pl.col("words").list
    return pairs.select(
        first=words.first(), second=words.last(), count="count", adjacent="adjacent"
    )


def flat_rules(rules: pl.DataFrame) -> pl.DataFrame:
    words = pl.col("words")
    return rules.select(
        _spaced(words.list.head(words.list.len() - 1)).alias("if"),
        _spaced(words.list.tail(1)).alias("then"),
        pl.exclude("ids", "words"),
    )


def flat_baskets(run: Run, baskets: pl.DataFrame, ends: np.ndarray) -> pl.DataFrame:
    """Cite each basket from its start to its offset in `ends`."""
    where = places(run, baskets["start"].to_numpy(), ends=ends)
    return where.hstack(baskets.select(_spaced(pl.col("words"))))


def _spaced(words: pl.Expr) -> pl.Expr:
    """Spaces part the words, so one within a phrase becomes an underscore."""
    return words.list.eval(pl.element().str.replace_all(" ", "_")).list.join(" ")


def _looked_up(ids: pl.Series, values: pl.Series) -> pl.Series:
    known = ids.explode().drop_nulls().unique()
    lookup = pl.element().replace_strict(known, values.gather(known), return_dtype=values.dtype)
    return ids.list.eval(lookup)
