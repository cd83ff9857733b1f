"""The ranked table of a run's words: searched, filtered, sorted and matched with lists."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.corpus import Variants
from analysis.corpus.matching import WordMatcher
from analysis.corpus.patterns import compile_patterns, match_patterns
from analysis.results.caching import per_run
from analysis.results.run import Run

GROUPS = {
    "words": pl.col("rank").is_not_null(),
    "tentative": pl.col("tentative"),
    "single": pl.col("length") == 1,
    "all": pl.lit(True),
}
_MATCH_SCHEMA = pl.Schema({"id": pl.UInt32, "entry": pl.Int64, "distance": pl.UInt8})
_WILDCARDS = {"*": ".*", "＊": ".*", "?": ".", "？": "."}


@dataclass(frozen=True)
class WordQuery:
    """`group` is a key of GROUPS. `sort` names a column, with a minus before it to descend."""

    search: str = ""
    group: str = "words"
    min_length: int | None = None
    max_length: int | None = None
    min_count: int | None = None
    max_count: int | None = None
    kind: str = ""
    sort: str = "rank"


def select_words(
    run: Run,
    query: WordQuery,
    *,
    kinds: pl.DataFrame | None = None,
    inside: Iterable[pl.DataFrame] = (),
    outside: Iterable[pl.DataFrame] = (),
) -> pl.DataFrame:
    """Rows of `run.dictionary`, with a `kind`. Equal values stay in order of significance.

    `kinds` has the columns `id` and `kind`. Each table of `inside` and `outside` has an `id`.
    """
    conditions = [
        GROUPS[query.group],
        *(pl.col("id").is_in(listed["id"].implode()) for listed in inside),
        *(~pl.col("id").is_in(listed["id"].implode()) for listed in outside),
    ]
    for name, low, high in (
        ("length", query.min_length, query.max_length),
        ("count", query.min_count, query.max_count),
    ):
        conditions += [] if low is None else [pl.col(name) >= low]
        conditions += [] if high is None else [pl.col(name) <= high]
    if query.kind:
        conditions.append(pl.col("kind") == query.kind)
    if query.search:
        pattern = search_pattern(query.search, run.variants)
        conditions.append(pl.any_horizontal(pl.col("word", "key").str.contains(pattern)))
    kinds = pl.DataFrame(schema={"id": pl.UInt32, "kind": pl.String}) if kinds is None else kinds
    rows = run.dictionary.lazy().join(kinds.lazy(), on="id", how="left").filter(conditions)
    return _in_order(rows, query.sort)


def rows_after(run: Run, rows: pl.DataFrame, sort: str, word: int) -> pl.DataFrame:
    """Those of the selected rows that follow a word, whether or not it is still among them."""
    both = pl.concat([rows.lazy(), run.dictionary[word].lazy()], how="diagonal")
    is_word = pl.col("id") == word
    return _in_order(both, sort).filter((is_word.cum_sum() > 0) & ~is_word)


def _in_order(rows: pl.LazyFrame, sort: str) -> pl.DataFrame:
    descending = [sort.startswith("-"), False]
    return rows.sort([sort.lstrip("-"), "id"], descending=descending, nulls_last=True).collect()


def search_pattern(search: str, variants: Variants) -> str:
    """A polars regular expression for words that hold `search` in any spelling.

    With `*` (any characters) or `?` (one character) in it, it describes the whole word instead.
    """

    def one_of(character: str) -> str:
        forms = sorted(variants.spellings(character))
        return "[" + "".join(rf"\x{{{ord(form):x}}}" for form in forms) + "]"

    pattern = "".join(_WILDCARDS.get(character) or one_of(character) for character in search)
    return f"(?i){pattern}" if _WILDCARDS.keys().isdisjoint(search) else f"(?i)^{pattern}$"


def matching_entries(run: Run, entries: Sequence[str]) -> pl.DataFrame:
    """The `id` of each of the run's words that is among `entries`, and its nearest `entry`."""
    matches = pl.DataFrame(get_word_matcher(run).match(entries), _MATCH_SCHEMA, orient="row")
    nearest = matches.sort("id", "distance", "entry")
    return nearest.unique("id", keep="first", maintain_order=True).drop("distance")


def match_pattern_entries(run: Run, entries: Sequence[str]) -> pl.DataFrame:
    """The `id` of each word that a pattern among `entries` forbids, and its first `pattern`."""
    words = run.dictionary.filter(pl.col("length") > 1, bool(entries))
    patterns = compile_patterns(entries, _join_keys(run), run.variants)
    indices = match_patterns(patterns, words["key"])
    names = pl.Series("pattern", list(patterns), pl.String)
    return words.select("id").filter(indices >= 0).with_columns(names.gather(indices[indices >= 0]))


@per_run
def get_word_matcher(run: Run) -> WordMatcher:
    return WordMatcher(run.dictionary["word"].to_list(), run.variants)


@per_run
def _join_keys(run: Run) -> str:
    return run.dictionary["key"].str.join("\n").item()
