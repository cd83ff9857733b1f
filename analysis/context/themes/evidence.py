"""The baskets themselves, with no model: which words share them, and where in the text."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from analysis.context.tallying import tally
from analysis.context.themes.associations import Contents
from analysis.context.themes.mentions import search_whole_units
from analysis.context.themes.tables import flat_baskets, flat_pairs, holding
from analysis.messages import InputError
from analysis.results import Run
from analysis.results.caching import recent
from analysis.results.concordance import Hits, search
from analysis.results.searchable import paragraph_starts
from analysis.results.stretches import stretches

MAX_PAIRS = 30_000_000
_QUOTED = 100  # Two words may stand a whole chapter apart.


class Evidence:
    """All the baskets, or only those in a paragraph that has one of the texts in `near`."""

    def __init__(self, run: Run, found: Contents, near: Iterable[str] = ()) -> None:
        self.run, self._found = run, found
        self._starts = found.baskets["start"].to_numpy().astype(np.int64)
        self._words = found.list_words(run)
        self._kept = np.ones(len(self._starts), bool)
        if offsets := [search(run, text).offsets for text in near]:
            own, wanted = (
                np.searchsorted(paragraph_starts(run), each, "right")
                for each in (self._starts, np.concatenate(offsets))
            )
            self._kept = np.isin(own, wanted)

    def pairs(self, leading: Sequence[int] = ()) -> pl.DataFrame:
        """The `ids` and `words` of any two that share a basket, and the `count` of those.

        `adjacent` counts those in which they stand side by side, as a name and its office do.
        Within a pair, a word that is among `leading` comes first.
        """
        items = self._items[self._kept]
        _check_pair_count(items)
        shared = sparse.triu(items.T @ items, 1).tocsr().sorted_indices().tocoo()
        order = np.argsort(-shared.data.astype(np.int32), kind="stable")
        counts, low, high = shared.data[order], shared.row[order], shared.col[order]
        adjacent = self._adjacent()[low, high] if len(counts) else counts
        ends = np.column_stack([low, high]).astype(np.int64)
        is_leading = np.isin(ends, leading)
        swapped = is_leading[:, 1] > is_leading[:, 0]
        ends[swapped] = ends[swapped, ::-1]
        first, second = (pl.Series(each) for each in ends.T)
        names = self._words
        return pl.select(
            ids=pl.concat_list(first, second),
            words=pl.concat_list(names.gather(first), names.gather(second)),
            count=pl.Series(counts),
            adjacent=pl.Series(adjacent),
        )

    def passages(self, words: Sequence[int]) -> Hits:
        """For each basket that has all the words, its shortest stretch with them all."""
        sets = pl.DataFrame({"id": list(words)}, {"id": pl.Int64}).with_columns(set=0)
        shortest = self._find_shortest_spans(sets).sort("basket")
        return Hits(self.run, shortest["start"].to_numpy(), shortest["end"].to_numpy())

    def closest(self, pairs: pl.DataFrame) -> Hits:
        """For each row of `pairs`, the shortest of its passages."""
        sets = pairs.select(pl.row_index("set"), id="ids").explode("id")
        shortest = (
            self._find_shortest_spans(sets)
            .sort("set", pl.col("end") - pl.col("start"), "start")
            .unique("set", keep="first", maintain_order=True)
        )
        return Hits(self.run, shortest["start"].to_numpy(), shortest["end"].to_numpy())

    def _find_shortest_spans(self, sets: pl.DataFrame) -> pl.DataFrame:
        """For each `set` of `id`s and `basket` with them all, the shortest `start` to `end`."""
        cells = self._items.tocoo()
        members = pl.DataFrame({"basket": cells.row, "id": cells.col}).cast(pl.Int64)
        members = members.filter(self._kept[cells.row]).join(sets, on="id", how="semi")
        # Joining on the first and last member avoids a row for every basket of a common item.
        leaders = sets.group_by("set").agg(id=pl.first("id"), other=pl.last("id"), size=pl.len())
        supported = (
            members.join(members.rename({"id": "other"}), on="basket")
            .join(leaders, on=["id", "other"])
            .select("set", "basket", "size")
            .join(sets, on="set")
            .join(members, on=["basket", "id"], how="semi")
            .filter(pl.len().over("set", "basket") == pl.col("size"))
        )
        mentions = _get_mentions(self.run, self._found)
        return (
            mentions.drop("end")
            .join(supported, on=["basket", "id"], maintain_order="left")
            .drop("id")
            .join(sets, on="set", maintain_order="left")
            .join_asof(
                mentions,
                on="start",
                by=["basket", "id"],
                strategy="forward",
                check_sortedness=False,
            )
            .group_by("set", "basket", "start")
            .agg(pl.max("end"), is_complete=pl.col("end").is_not_null().all())
            .filter("is_complete")
            .sort(pl.col("end") - pl.col("start"), "start")
            .unique(["set", "basket"], keep="first")
        )

    def cited(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The pairs as a flat table, each with its closest passage and that one's citation."""
        hits = self.closest(pairs)
        lines = Hits(self.run, hits.starts, np.minimum(hits.ends, hits.starts + _QUOTED)).lines()
        passage = pl.concat_str("left", "match", "right")
        return flat_pairs(pairs).hstack(lines.select("citation", passage=passage))

    def cite_baskets(self) -> pl.DataFrame:
        """All baskets as a flat table, each cited from its start to its last mention."""
        mentions = _get_mentions(self.run, self._found)
        ends = self._starts + 1
        np.maximum.at(ends, mentions["basket"].to_numpy(), mentions["end"].to_numpy())
        return flat_baskets(self.run, self._found.baskets, ends)

    def mentions(self, words: Sequence[int]) -> Hits:
        found = _get_mentions(self.run, self._found).filter(pl.col("id").is_in(words))
        return Hits(self.run, found["start"].to_numpy(), found["end"].to_numpy())

    def _adjacent(self) -> sparse.csr_array:
        """By the lower and the higher id. One character, such as 為, may part them, but no mark."""
        found = _get_mentions(self.run, self._found)
        starts, ends, ids, baskets = (
            found[name].to_numpy() for name in ("start", "end", "id", "basket")
        )
        gaps = starts[1:] - ends[:-1]
        near = np.flatnonzero((gaps >= 0) & (gaps <= 1) & (baskets[1:] == baskets[:-1]))
        is_mark = stretches(self.run.codes, ends[near], starts[near + 1]).str.contains(r"\p{P}")
        near = near[~is_mark.to_numpy() & self._kept[baskets[near]]]
        pairs = np.sort([ids[near], ids[near + 1]], axis=0)
        _, low, high = np.unique([baskets[near], *pairs], axis=1)
        return tally(low, high, (len(self._words),) * 2)

    @cached_property
    def _items(self) -> sparse.csc_array:
        return holding(self._found.baskets, len(self._words))


def _check_pair_count(items: sparse.csc_array) -> None:
    sizes, item_count = items.sum(axis=1), np.count_nonzero(items.sum(axis=0))
    if min((sizes * (sizes - 1)).sum(), item_count * (item_count - 1)) / 2 > MAX_PAIRS:
        raise InputError(
            "These baskets could hold more than {limit:,} pairs. Use sentences or windows as"
            " baskets, or choose fewer words.",
            limit=MAX_PAIRS,
        )


@recent(2)
def _get_mentions(run: Run, found: Contents) -> pl.DataFrame:
    """A result of format 1 has none, so its baskets' items are searched for in the text."""
    if found.mentions is not None:
        return found.mentions
    hits = search_whole_units(run, found.items["word"].to_list()).sort("start")
    baskets = np.searchsorted(found.baskets["start"].to_numpy(), hits["start"].to_numpy(), "right")
    hits = hits.select(
        "start", "end", id=found.items["id"].gather(hits["query"]), basket=baskets - 1
    )
    members = found.baskets.select(basket=pl.int_range(pl.len()), id="ids").explode("id")
    return hits.join(members, on=["basket", "id"], how="semi", maintain_order="left")
