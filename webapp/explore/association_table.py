"""A table of stored associations, as a request chooses, narrows and sorts it."""

from functools import cached_property
from typing import Any

import polars as pl

from analysis.context.themes import Associations, Evidence, tables
from analysis.context.themes.network import Network
from analysis.results.word_table import search_pattern
from webapp.accounts.middleware import Request
from webapp.explore import colouring
from webapp.explore.models import Exploration
from webapp.explore.parameters import one_of, terms, whole_number

# What each table can be sorted by, its own order first.
ORDERS = {
    "themes": ["significance", "count"],
    "rules": ["count", "confidence", "lift"],
    "pairs": ["adjacent", "count"],
}
KINDS_AT_ONCE = 2
GLIMPSE = 8


class AssociationTable:
    def __init__(self, request: Request, exploration: Exploration, name: str = "") -> None:
        self._request, self._exploration = request, exploration
        self.run, self.found = exploration.run.result, exploration.result(Associations)
        self.name = name or one_of(request, "table", list(ORDERS))
        self.order = one_of(request, "sort", ORDERS[self.name])
        self.least = whole_number(request, "least")
        self.near = terms(request, "near") if self.name == "pairs" else []
        self.kinds = [kind for kind in request.GET.getlist("kind") if kind]

    @property
    def kind_choices(self) -> list[str]:
        return [*self.kinds, *[""] * KINDS_AT_ONCE][:KINDS_AT_ONCE]

    @property
    def is_narrowed(self) -> bool:
        return bool(self._sought or self.least or self.near or self.kinds)

    def rows(self) -> pl.DataFrame:
        rows = self._pairs() if self.name == "pairs" else getattr(self.found, self.name)
        rows = rows.filter(pl.col("count") >= self.least)
        for words in self._sought:
            rows = tables.with_any(rows, words)
        if self.kinds:
            rows = tables.with_kinds(rows, self._word_kinds, self.kinds)
        return rows.sort(self.order, descending=True, maintain_order=True)

    def list_closest_lines(self, pairs: pl.DataFrame) -> list[dict[str, Any]]:
        """For each of the `pairs`, the concordance line in which it stands closest together."""
        return self.evidence.closest(pairs).lines(GLIMPSE).to_dicts()

    @cached_property
    def centre(self) -> dict[str, Any] | None:
        """The best linked of the words that were sought, or of all."""
        return self.found.network.hub(self._sought[0] if self._sought else None)

    def network(self) -> Network:
        return self.found.network.around(self.centre["id"] if self.centre else -1)

    def _pairs(self) -> pl.DataFrame:
        leading = (self._word_kinds == self.kinds[0]).arg_true().to_list() if self.kinds else []
        return self.evidence.pairs(leading)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.run, self.found, self.near)

    @cached_property
    def _word_kinds(self) -> pl.Series:
        return colouring.get_item_kinds(self._exploration, self._request.user)

    @cached_property
    def _sought(self) -> list[list[int]]:
        """For each term of the search, the item that it is, or else those that contain it."""
        sought = []
        for term in terms(self._request, "search"):
            pattern = search_pattern(term, self.run.variants)
            words = self.found.items.filter(pl.col("word").str.contains(pattern))
            whole = words.filter(words["word"].str.len_chars() == len(term))
            is_pattern = whole.is_empty() or set(term) & set("*＊")
            sought.append((words if is_pattern else whole)["id"].to_list())
        return sought
