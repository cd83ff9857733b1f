"""The comparison that a URL asks for."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

import numpy as np
import polars as pl
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from analysis import results
from analysis.context.comparison import Comparison
from analysis.messages import InputError
from analysis.results.caching import recent
from analysis.results.dispersion import dividing_fields
from analysis.results.metadata import resolve_field, resolve_value
from analysis.results.word_table import search_pattern
from webapp.accounts.models import User
from webapp.runs import word_kinds
from webapp.runs.exclusions import find_excluded_ids
from webapp.runs.models import Run

SORTS = ("log_ratio", "keyness", "relative_frequency", "count")
USES = {"more": _("used more than by the others"), "less": _("used less than by the others")}
LENGTHS = {"all": _("of any length"), "longer": _("without single characters")}


class Selection:
    """With a `group`, that group's words, perhaps `against` one other. Without, every group's."""

    def __init__(self, run: Run, user: User, parameters: QueryDict) -> None:
        def chosen(name: str, choices: Iterable[str]) -> str:
            asked = parameters.get(name, "")
            return asked if asked in choices else next(iter(choices))

        self.run, self._kinds = run, word_kinds.table(run, user)
        self._hidden = find_excluded_ids(run)
        self.kind_names = self._kinds["kind"].unique().sort().to_list()
        self.fields = dividing_fields(run.result)
        usual = [field for field in ("corpus", "author") if field in self.fields]
        self.field = parameters.get("field") or [*usual, *self.fields, "title"][0]
        self.group = parameters.get("value", "")
        self.against = parameters.get("against", "").strip() if self.group else ""
        self.search = parameters.get("search", "").strip()[:100]
        self.kind = parameters.get("kind", "")
        fewest = parameters.get("documents", "")[:9]
        self.min_documents = int(fewest) if fewest.isdecimal() else 0
        self.sort, self.use = chosen("sort", SORTS), chosen("use", USES)
        self.length = chosen("length", LENGTHS)

    def compare(self) -> Comparison:
        """Replace the typed field and groups by their stored spellings, and compare them."""
        result = self.run.result
        self.field = resolve_field(result, self.field)
        self.group = self.group and resolve_value(result, self.field, self.group)
        self.against = self.against and resolve_value(result, self.field, self.against)
        if self.against == self.group != "":
            raise InputError("Choose two different groups to compare.")
        return Comparison(result, self.field, self._among)

    @property
    def _among(self) -> tuple[str, ...]:
        return (self.group, self.against) if self.against else ()

    @property
    def field_choices(self) -> list[tuple[str, int]]:
        """`fields` as pairs: in a template, `fields.items` would find a field named `items`."""
        return list(self.fields.items())

    def table(self, groups: Iterable[str]) -> pl.DataFrame:
        return self.shown(_table(self.run.result, (self.field, self._among, tuple(groups))))

    def group_words(self) -> pl.DataFrame:
        """The one group's `words`, each with the number of its `documents` that have it."""
        table = self.words(self.table([self.group]))
        ranges = _documents_with(self.run.result, (self.field, self.group))
        table = table.with_columns(documents=ranges[table["id"].to_numpy()])
        return table.filter(pl.col("documents") >= self.min_documents)

    def shown(self, table: pl.DataFrame) -> pl.DataFrame:
        """Without the words that the user has hidden or rejected."""
        return table.filter(~pl.col("id").is_in(self._hidden.implode()))

    def groups(self, comparison: Comparison) -> pl.DataFrame:
        return comparison.groups.filter(self._matches("group"))

    def words(self, table: pl.DataFrame) -> pl.DataFrame:
        """The rows that pass the filters, in the order asked for."""
        more = self.use == "more"
        conditions = [pl.col("keyness") > 0 if more else pl.col("keyness") < 0]
        if self.length == "longer":
            conditions.append(pl.col("length") > 1)
        if self.group:
            conditions.append(self._matches("word"))
        if self.kind:
            conditions.append(
                pl.col("id").is_in(self._kinds.filter(kind=self.kind)["id"].implode())
            )
        if self.sort == SORTS[0]:  # The table's own order
            return table.filter(conditions) if more else table.filter(conditions).reverse()
        descending = [more or self.sort == "count", more, False]
        return table.filter(conditions).sort(self.sort, "keyness", "id", descending=descending)

    def linked(self, rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        """Each row with the addresses of the lines behind its `count` and its `others`."""
        concordance = reverse("concordance:index", args=[self.run.pk])

        def lines(word: int, **narrowed: str) -> str:
            return f"{concordance}?{urlencode({'word': word, **narrowed})}"

        def other_lines(word: int, group: str) -> str:
            if self.against:
                return lines(word, field=self.field, value=self.against)
            return lines(word, other_field=self.field, other_than=group)

        return [
            row
            | {
                "lines": lines(row["id"], field=self.field, value=row["group"]),
                "other_lines": other_lines(row["id"], row["group"]),
            }
            for row in rows
        ]

    def _matches(self, column: str) -> pl.Expr:
        if not self.search:
            return pl.lit(True)
        return pl.col(column).str.contains(search_pattern(self.search, self.run.result.variants))


@recent(4)
def _table(run: results.Run, asked: tuple[str, tuple[str, ...], tuple[str, ...]]) -> pl.DataFrame:
    """Kept while its filters and pages are tried."""
    field, among, groups = asked
    return Comparison(run, field, among).table(groups)


@recent(4)
def _documents_with(run: results.Run, asked: tuple[str, str]) -> np.ndarray:
    field, group = asked
    return Comparison(run, field).documents_with(group)
