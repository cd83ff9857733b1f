"""The dispersion of a query's hits, as a chart and as links that narrow the query."""

from typing import Any
from urllib.parse import urlencode

import numpy as np
import polars as pl
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis.results import dispersion
from analysis.results.word_table import search_pattern
from webapp.concordance.query import Query
from webapp.pages.translation import field_label

LISTED = 40
FIELD = "field:"
UNIT_LABELS = {
    "tokens": gettext_lazy("Tokens"),
    "occurrences": gettext_lazy("Occurrences"),
    "passages": gettext_lazy("Passages"),
}


class Spread:
    """`across` is "text", "dates" or "field:NAME". By default it is dates, if there are any."""

    def __init__(self, query: Query) -> None:
        run, times = query.run, query.times
        self.query = query
        self.choices = {"text": _("the text")} | ({"dates": _("dates")} if times else {})
        self.choices |= {
            FIELD + field: field_label(field) for field in dispersion.dividing_fields(run)
        }
        asked = query.parameters.get("across", "")
        self.across = asked if asked in self.choices else "dates" if times else "text"
        self.field = self.across.removeprefix(FIELD) if self.across.startswith(FIELD) else None
        if self.field is not None:
            self.division = dispersion.by_field(run, self.field)
        else:
            self.division = (
                times if times and self.across == "dates" else dispersion.along_text(run)
            )
        self.table = self.division.spread(query.hits)
        self.found = self.table.filter(pl.col("count") > 0)

    @property
    def densest(self) -> list[dict[str, Any]]:
        """The parts with the most hits, of those whose names hold `find`."""
        rows = self.found
        if find := self.query.parameters.get("find", "").strip()[:100]:
            pattern = search_pattern(find, self.query.run.variants)
            rows = rows.filter(pl.col("value").str.contains(pattern))
        rows = rows.sort("count", descending=True, maintain_order=True).head(LISTED)
        base = self._base()
        return [row | {"link": base + self._narrowing(row)} for row in rows.to_dicts()]

    @property
    def chart(self) -> dict[str, Any]:
        """Only parts with hits have bars. Of very many values, only the commonest have."""
        rows, ticks, names = self.found, self.division.ticks, self.table["value"]
        if self.field is not None and len(names) > dispersion.MAX_PARTS:
            rows = rows.sort("count", descending=True, maintain_order=True).head(LISTED)
            names, ticks, places = rows["value"], np.arange(rows.height), np.arange(rows.height)
        else:
            ticks = np.arange(len(names)) if ticks is None else ticks
            places = ticks[rows["part"].to_numpy()]
        many = len(ticks) if len(ticks) <= 12 else 6
        named = np.linspace(0, len(ticks) - 1, many).round().astype(int)
        return {
            "x": places.tolist(),
            "rates": rows["per_10k"].round(2).to_list(),
            "counts": rows["count"].to_list(),
            "commentaryCounts": rows["in_commentary"].to_list() if "in_commentary" in rows else [],
            "names": rows["value"].to_list(),
            "base": self._base(),
            "links": [self._narrowing(row) for row in rows.iter_rows(named=True)],
            "range": [ticks[0] - 0.6, ticks[-1] + 0.6] if len(ticks) else None,
            "ticks": ticks[named].tolist(),
            "tickNames": names.gather(named).str.head(16).to_list(),
            "rateLabel": _("per 10,000 characters"),
            "countLabel": UNIT_LABELS[self.query.unit],
            "commentaryLabel": _("of which in commentary"),
        }

    @property
    def caption(self) -> str:
        if self.query.hits.in_commentary.any():
            return _(
                "Where the lines are, those in commentary included, for every 10,000 characters"
                " of the main text. Click a bar to read its lines."
            )
        return _("Where the lines are, for every 10,000 characters. Click a bar to read its lines.")

    def _base(self) -> str:
        """The query without whatever a part replaces."""
        pairs = [pair for pair in self.query.pairs if pair[0] != self.field]
        replaced = {"text": ("from", "to"), "dates": ("period",)}.get(self.across, ())
        return f"?{self.query.changed(pairs, 'find', *replaced)}&"

    def _narrowing(self, row: dict[str, Any]) -> str:
        if self.field is not None:
            return urlencode({"field": self.field, "value": row["value"]})
        if self.across == "dates":
            return f"period={row['part']}"
        asked, starts, following = self.query.asked, self.division.starts, row["part"] + 1
        end = starts[following] if following < len(starts) else len(self.query.run.codes) + 1
        start = max(starts[row["part"]], asked["from"] or 0)
        return f"from={start}&to={min(end, asked['to'] or end)}"
