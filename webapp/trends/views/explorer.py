"""Any strings through time."""

from typing import TYPE_CHECKING

from django.http import HttpResponse

from webapp.accounts.middleware import Request
from webapp.files.downloads import csv_response
from webapp.trends.axis import axis
from webapp.trends.forms import strings_in
from webapp.trends.kept_phrases import build_keep_context
from webapp.trends.views.page import Asked, Context, trends_page

if TYPE_CHECKING:
    import polars as pl

    from analysis.trends import GramIndex

SUGGESTED = 6


@trends_page("trends/explore.html")
def explore(request: Request, asked: Asked) -> Context | HttpResponse:
    from analysis import trends

    chronology, index, window, wants_csv = asked
    strings = strings_in(request.GET.get("q", ""), index)
    if not strings:
        return {"suggestions": suggestions(asked, "phrase")}
    table = trends.series(index, strings, window)
    if wants_csv:
        return csv_response(table, f"{chronology.corpus.name} - trends")
    measure = "count" if request.GET.get("measure") == "count" else "per_million"
    parts, time_axis = table.partition_by("string"), axis(index, window)
    return {
        "chart": {"axis": time_axis, "lines": lines(table, measure, time_axis["labels"])},
        "measure": measure,
        "rows": [_summary(index, part, window) for part in parts],
        **build_keep_context(request, chronology.corpus, strings),
    }


def lines(table: "pl.DataFrame", measure: str, bin_labels: list[str]) -> list[Context]:
    return [
        {
            "name": part["string"][0],
            "values": part[measure].to_list(),
            "counts": part["count"].to_list(),
            # Only where a point's label is not its bin's; see `label_hits`.
            "labels": {
                column: date
                for column, (date, label) in enumerate(zip(part["date"], bin_labels, strict=True))
                if date != label
            },
        }
        for part in table.partition_by("string")
    ]


def suggestions(asked: Asked, column: str) -> list[str]:
    """Something to start from: the strongest bursts, once they are known."""
    job = asked.chronology.bursting
    if not (job and job.is_done):
        return []
    leaders = asked.chronology.stored_bursts.unique("story", keep="first", maintain_order=True)
    return leaders[column].unique(maintain_order=True).head(SUGGESTED).to_list()


def _summary(index: "GramIndex", series: "pl.DataFrame", window: range) -> Context:
    from analysis import trends

    count, peak = int(series["count"].sum()), series["count"].arg_max() or 0
    spans = trends.in_bins(index, trends.occurrences(index, series["string"][0]), window)
    dates = trends.passages(index, spans[[0, -1]] if count else spans)["date"]
    return {
        "string": series["string"][0],
        "count": count,
        "per_million": 1e6 * count / max(int(series["characters"].sum()), 1),
        "first": dates.first(),
        "last": dates.last(),
        "peak": series.row(peak, named=True) | {"bin": window[peak]},
    }
