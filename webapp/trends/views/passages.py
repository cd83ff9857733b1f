"""The passages behind a phrase, or behind one point of a chart."""

import re
from typing import TYPE_CHECKING, Any

from django.http import Http404, HttpResponse

from webapp.accounts.middleware import Request
from webapp.corpora.documents import catalogue, column
from webapp.files.downloads import csv_response
from webapp.pages.paging import page_of
from webapp.trends.kept_phrases import build_keep_context
from webapp.trends.views.page import Asked, Context, trends_page

if TYPE_CHECKING:
    import numpy as np
    import polars as pl

_DOWNLOADED_AT_ONCE = 50_000


@trends_page("trends/passages.html")
def concordance(request: Request, asked: Asked) -> Context | HttpResponse:
    """A line for each occurrence of `q`, or with `per=passage` for the first in each passage."""
    from analysis import trends
    from analysis.results.table_parts import TableParts

    chronology, index, window, wants_csv = asked
    if bins := re.fullmatch(r"(\d{1,9})-(\d{1,9})", request.GET.get("bins", "")):
        window = range(len(index.labels))[int(bins[1]) : int(bins[2]) + 1]
    if not window:
        raise Http404
    text = request.GET.get("q", "").strip()
    hits = trends.in_bins(index, trends.occurrences(index, text, "written" in request.GET), window)
    first_hits = trends.select_passages(index, hits)
    per_passage = request.GET.get("per") == "passage"
    spans = first_hits if per_passage else hits
    listed = catalogue(chronology.corpus)
    written = listed.get_column(column(index.source), default=None)
    documents = listed.select("id", "title", written=written)

    def table(some: "np.ndarray") -> "pl.DataFrame":
        lines = trends.passages(index, some)
        return lines.hstack(documents[lines["document"]])

    if wants_csv:
        starts = range(0, len(spans) or 1, _DOWNLOADED_AT_ONCE)
        parts = (table(spans[start : start + _DOWNLOADED_AT_ONCE]) for start in starts)
        columns = ("date", "title", "left", "match", "right")
        name = f"{text} - {'passages' if per_passage else 'occurrences'}"
        return csv_response(TableParts((part.select(columns) for part in parts), len(spans)), name)
    page: Any = page_of(request, spans, 50)
    return {
        "text": text,
        "page": page,
        "per_passage": per_passage,
        "occurrence_count": len(hits),
        "passage_count": len(first_hits),
        "lines": table(page.object_list).to_dicts(),
        "first": index.labels[window[0]],
        "last": index.labels[window[-1]],
        "is_narrowed": len(window) < len(index.labels),
        **build_keep_context(request, chronology.corpus, [text]),
    }
