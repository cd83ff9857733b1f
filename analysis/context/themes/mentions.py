"""Where items are mentioned: wherever the concordance finds them, however the text was cut."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.corpus.matching import normalize_keys
from analysis.results import Run
from analysis.results.concordance import search_many
from analysis.results.stretches import stretches


class Mentions(NamedTuple):
    """`items` has the `id` and `word` of each item that occurs, sorted by id.

    An item that is no word of the run has an `id` beyond the dictionary. `spans` has the `start`,
    `end` and `item` (a row of `items`) of each mention, in the order of the text. `absent` has the
    strings that occur nowhere.
    """

    items: pl.DataFrame
    spans: pl.DataFrame
    absent: list[str]


def find_mentions(run: Run, words: Iterable[int | str]) -> Mentions:
    """`words` are strings, in either script, or ids of the run's dictionary.

    An occurrence inside that of a longer item is not a mention: 王彥 in 王彥超, if both are given.
    """
    dictionary_words = run.dictionary["word"].to_list()
    texts = [word if isinstance(word, str) else dictionary_words[word] for word in words]
    texts = list(dict.fromkeys(texts))
    hits = search_whole_units(run, texts)
    matched = set(hits["query"].unique())
    absent = [text for index, text in enumerate(texts) if index not in matched]

    hits = _remove_nested(_merge_spellings(run, hits, texts))
    items = _identify_items(run, hits)
    hits = hits.join(items.with_row_index("item"), on="query", maintain_order="left")
    return Mentions(items.select("id", "word"), hits.select("start", "end", "item"), absent)


def search_whole_units(run: Run, texts: list[str]) -> pl.DataFrame:
    """`search_many`, except that a spaced word does not match inside another: "he" in "the"."""
    hits = search_many(run, texts)
    if run.settings.units != "words" or hits.is_empty():
        return hits
    starts, ends = hits["start"].to_numpy(), hits["end"].to_numpy()
    before = stretches(run.codes, np.maximum(starts - 1, 0), starts)
    after = stretches(run.codes, ends, np.minimum(ends + 1, len(run.codes)))
    return hits.filter(~(before + after).str.contains(r"[\p{L}\p{M}\p{Nd}]"))


def _merge_spellings(run: Run, hits: pl.DataFrame, texts: list[str]) -> pl.DataFrame:
    """Gives a span that several `texts` match (秦檜, 秦桧) to the one printed most often."""
    printed = stretches(run.codes, hits["start"].to_numpy(), hits["end"].to_numpy())
    is_exact = printed == pl.Series(texts, dtype=pl.String).gather(hits["query"])
    return (
        hits.with_columns(printed=printed, is_exact=is_exact)
        .sort("start", -pl.col("end"), -pl.col("is_exact").sum().over("query").cast(int), "query")
        .unique(["start", "end"], keep="first", maintain_order=True)
    )


def _remove_nested(hits: pl.DataFrame) -> pl.DataFrame:
    """`hits` are sorted by start, and then from the longest to the shortest."""
    return hits.filter(pl.col("end") > pl.col("end").cum_max().shift(fill_value=0))


def _identify_items(run: Run, hits: pl.DataFrame) -> pl.DataFrame:
    """For each `query`, its commonest printed form as `word`, and that form's `id`."""
    items = (
        hits.group_by("query", "printed")
        .len()
        .sort("query", "len", "printed", descending=[False, True, False])
        .unique("query", keep="first", maintain_order=True)
        .sort("printed")
    )
    keys = normalize_keys(items["printed"].to_list(), run.variants) if items.height else []
    entries = run.dictionary.select("key", "word", pl.col("id").cast(pl.Int64))
    items = items.with_columns(key=pl.Series(keys, dtype=pl.String)).join(
        entries, on="key", how="left", maintain_order="left"
    )
    is_new = pl.col("id").is_null() | ~pl.col("id").is_first_distinct()
    new_id = run.dictionary.height + is_new.cum_sum().cast(pl.Int64) - 1
    return items.select(
        "query",
        id=pl.when(is_new).then(new_id).otherwise("id"),
        word=pl.when(is_new).then("printed").otherwise("word"),
    ).sort("id")
