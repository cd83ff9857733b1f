"""Which words set a group of documents apart, with all groups counted under one dictionary."""

from collections.abc import Collection, Iterator
from math import log

import numpy as np
import polars as pl

from analysis.messages import InputError
from analysis.results import NOT_A_WORD, Run
from analysis.results.caching import per_run, recent
from analysis.results.dispersion import by_field
from analysis.results.likelihood import log_likelihood_ratio
from analysis.results.metadata import resolve_field, resolve_value
from analysis.results.stretches import ranges

COLUMNS = ("group", "word", "count", "relative_frequency", "keyness")
DETAILS = ("log_ratio", "per_10k", "others", "others_per_10k")

MIN_EXPECTED = 5
"""A word that a group lacks has a row only if so many tokens were expected there."""
Z = 1.959964  # for a 95% interval
_TOKENS_AT_ONCE = 500_000


class Comparison:
    """The documents grouped by a field, or only those of the groups `among`.

    `groups` has each `group` with its `documents` and `tokens`, in the order of the text.
    Documents without a value are left out, and counted in `left_out`. The field and the groups may
    be named in either script.
    """

    def __init__(self, run: Run, field: str, among: Collection[str] = ()) -> None:
        field = resolve_field(run, field)
        among = [resolve_value(run, field, group) for group in among]
        self.run, self.field = run, field
        division, (self._firsts, self._lengths, _) = by_field(run, field), _documents(run)
        self._labels, self._parts = division.labels, division.parts
        self._sizes = _sizes(run, field, among)
        self.values = self._labels.filter(self._labels != "")
        self.left_out = int((self._labels == "").to_numpy()[self._parts].sum())
        self.groups = pl.DataFrame(
            {"group": self._labels, "documents": np.bincount(self._parts), "tokens": self._sizes}
        ).filter(pl.col("tokens") > 0)
        if self.groups.height < 2:
            raise InputError(
                "A comparison needs texts with two or more different values of {field}.",
                field=field,
            )
        self._totals, self._rates = _margins(run, (field, frozenset(among)))

    def table(self, groups: Collection[str] | None = None) -> pl.DataFrame:
        """`id`, `length`, COLUMNS and DETAILS, with each group's most distinctive words first.

        `relative_frequency` is the paper's φ (eq. 7). `keyness` is G² against the other groups,
        negative for underuse. Rows are ranked by `log_ratio`: of the 95% interval for the binary
        logarithm of the ratio of rates, the value nearest to zero.
        """
        wanted = self._sizes > 0
        if groups is not None:
            wanted &= self._select_groups(groups)
        everywhere = int(self._sizes.sum())
        parts, ids, counts = self._counts(wanted, everywhere)
        totals, sizes = self._totals[ids], self._sizes[parts]
        count, others, size = pl.col("count"), pl.col("others"), pl.col("size")
        rate, others_rate = count / size, others / (everywhere - size)
        return (
            self.run.dictionary.select("id", "word", "length", "forbidden")[ids]
            .with_columns(
                part=parts,
                group=self._labels.gather(parts),
                count=counts,
                size=sizes,
                others=totals - counts,
                test=log_likelihood_ratio(counts, totals, sizes, everywhere),
                rates=self._rates[ids],
            )
            .lazy()
            .filter(~pl.col("forbidden"))
            .with_columns(
                relative_frequency=(rate / pl.col("rates")).round(9),
                keyness=(rate - others_rate).sign() * pl.col("test"),
                log_ratio=_least_log_ratio(count, others, size / (everywhere - size))
                - _least_log_ratio(others, count, (everywhere - size) / size),
                per_10k=10_000 * rate,
                others_per_10k=10_000 * others_rate,
            )
            .sort("part", "log_ratio", "keyness", "id", descending=[False, True, True, False])
            .select("id", "length", *COLUMNS, *DETAILS)
            .collect()
        )

    def tables(self) -> Iterator[pl.DataFrame]:
        """The same in parts, so that very many groups need little memory."""
        batch = pl.col("tokens").cum_sum() // _TOKENS_AT_ONCE
        for _, some in self.groups.group_by(batch.alias("batch"), maintain_order=True):
            yield self.table(some["group"].to_list())

    def documents_with(self, group: str) -> np.ndarray:
        """For each word id, how many of the group's documents have it: its range."""
        chosen, height = self._select_groups([group])[self._parts], self.run.dictionary.height
        cells = np.sort(self._cells(chosen, np.arange(len(chosen))))
        return np.bincount(cells[np.diff(cells, prepend=-1) > 0] % height, minlength=height)

    def _cells(self, documents: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """For each word of these documents, one number of its document's row and of its id."""
        lengths, height = self._lengths[documents], self.run.dictionary.height
        words = self.run.tokens.words[ranges(self._firsts[documents], lengths)]
        cells = np.repeat(rows[documents].astype(np.int64) * height, lengths) + words
        return cells[words != NOT_A_WORD]

    def _select_groups(self, groups: Collection[str]) -> np.ndarray:
        """Return a mask of the labels that `groups` name. Raises InputError for an unknown one."""
        names = pl.Series(list(groups), dtype=pl.String)
        respelled = names.filter(~names.is_in(self._labels.implode()))
        resolved = [resolve_value(self.run, self.field, name) for name in respelled]
        return self._labels.is_in([*groups, *resolved]).to_numpy()

    def _counts(self, wanted: np.ndarray, everywhere: int) -> tuple[np.ndarray, ...]:
        """Groups, words and counts: of the words that each has, and of those it notably lacks."""
        cells, height = self._cells(wanted[self._parts], self._parts), self.run.dictionary.height
        parts, commonest = np.flatnonzero(wanted), np.argsort(-self._totals)
        least = MIN_EXPECTED * everywhere / self._sizes[parts]
        many = np.searchsorted(-self._totals[commonest], -least, "right")
        expected = np.repeat(parts * height, many) + commonest[ranges(0 * many, many)]
        cells, counts = np.unique(np.concatenate([cells, expected]), return_counts=True)
        counts[np.searchsorted(cells, expected)] -= 1
        return *np.divmod(cells, height), counts


def _least_log_ratio(count: pl.Expr, others: pl.Expr, size_ratio: pl.Expr) -> pl.Expr:
    """The lower bound, or 0 if that is negative.

    It comes from Wilson's interval, corrected for continuity, for `count` as a share of both.
    Unlike the usual interval of a log ratio, that needs no made-up count where one is zero.
    """
    total, seen = count + others, (count - 0.5).clip(0)
    spread = Z * (seen * (1 - seen / total) + Z**2 / 4).sqrt()
    share = (seen + Z**2 / 2 - spread) / (total + Z**2)
    return (share / (1 - share) / size_ratio).clip(1).log() / log(2)


@per_run
def _documents(run: Run) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each document's first token, its number of tokens, and how many of those are words."""
    starts = run.tokens.starts
    firsts = np.searchsorted(starts, run.documents["start"].to_numpy().astype(starts.dtype))
    limits = np.append(firsts, len(starts))
    marks = np.searchsorted(np.flatnonzero(run.tokens.words == NOT_A_WORD), limits)
    return firsts, np.diff(limits), np.diff(limits - marks)


def _sizes(run: Run, field: str, among: Collection[str]) -> np.ndarray:
    """The words of each value of the field, or 0 if it is not compared."""
    division = by_field(run, field)
    chosen = division.labels.is_in(list(among)) if among else division.labels != ""
    return np.bincount(division.parts, _documents(run)[2]).astype(np.int64) * chosen.to_numpy()


@recent(8)
def _margins(run: Run, grouping: tuple[str, frozenset[str]]) -> tuple[np.ndarray, np.ndarray]:
    """For each word, its tokens in all groups and the sum of its rates in them."""
    sizes = _sizes(run, *grouping)[by_field(run, grouping[0]).parts]
    words, slots = run.tokens.words - np.intp(NOT_A_WORD), run.dictionary.height + 1
    weights = np.repeat((sizes > 0) / np.maximum(sizes, 1), _documents(run)[1])
    rates = np.bincount(words, weights, slots)[1:]
    return np.bincount(words if sizes.all() else words[weights > 0], minlength=slots)[1:], rates
