"""The concordance, its downloads, and a few of its lines for other pages."""

from typing import TYPE_CHECKING, Any

from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.concordance.models import Note
from webapp.files.downloads import csv_response
from webapp.pages.paging import page_of
from webapp.pages.security import draws_charts
from webapp.pages.translation import translated
from webapp.runs.access import finished_run
from webapp.runs.models import Run

if TYPE_CHECKING:
    from webapp.concordance.query import Query

PER_PAGE = 50
PREVIEWED = 8
WIDTHS = (5, 10, 20, 40, 80, 200)
FILTERS = ("field", "value", "other_field", "other_than", "from", "to", "period", "layer")
KEPT_BY_SEARCH = (*FILTERS, "sort", "context", "across")


@require_safe
@finished_run
@draws_charts
def index(request: Request, run: Run) -> HttpResponse:
    from webapp.concordance.query import Query

    context: dict[str, Any] = {"run": run, "sought": request.GET.get("q", "")}
    try:
        query = Query(run, request.user, request.GET)
        if query.terms:
            context |= _found(request, query)
        else:
            context["notes"] = Note.objects.editable_by(request.user)
    except InputError as error:
        context["error"] = translated(error.message)
    return render(request, "concordance/index.html", context)


@require_safe
@finished_run
def preview(request: Request, run: Run) -> HttpResponse:
    from webapp.concordance.query import Query

    try:
        query = Query(run, request.user, request.GET)
        if query.word and not query.word["count"]:
            parameters = request.GET.copy()
            parameters["match"] = "string"
            query = Query(run, request.user, parameters)
        context = first_lines(query)
    except InputError as error:
        context = {"error": translated(error.message)}
    return render(request, "concordance/_preview.html", {"run": run, **context})


@require_safe
@finished_run
def lines_csv(request: Request, run: Run) -> HttpResponseBase:
    from webapp.concordance.query import Query

    try:
        query = Query(run, request.user, request.GET)
        return csv_response(query.sorted_hits().table(query.context), " ".join(query.terms))
    except InputError:
        return index(request, run.pk)


@require_safe
@finished_run
def dispersion_csv(request: Request, run: Run) -> HttpResponseBase:
    from webapp.concordance.query import Query
    from webapp.concordance.spread import Spread

    try:
        query = Query(run, request.user, request.GET)
        return csv_response(Spread(query).table.drop("part"), f"{query.terms[0]} dispersion")
    except InputError:
        return index(request, run.pk)


def first_lines(query: "Query") -> dict[str, Any]:
    """The context of `concordance/_preview.html`."""
    from webapp.concordance.lines import rows_of

    shown = query.sorted_hits(range(query.asked["limit"] or PREVIEWED))
    return {
        "query": query,
        "rows": rows_of(shown, query.context),
        "total": len(query.hits),
        "everything": query.changed(query.pairs, "limit", "context"),
    }


def _found(request: Request, query: "Query") -> dict[str, Any]:
    from webapp.concordance.lines import rows_of
    from webapp.concordance.spread import Spread

    page: Any = page_of(request, range(len(query.hits)), PER_PAGE)
    marked = query.searches if query.finds_passages else ()
    parameters = QueryDict(query.changed(query.pairs))
    pairs = [(name, value) for name, values in parameters.lists() for value in values]
    return {
        "query": query,
        "sought": query.asked["q"] or query.terms[0],
        "entry": query.word or _entry(query),
        "page": page,
        "rows": rows_of(query.sorted_hits(page.object_list), query.context, marked),
        "spread": Spread(query),
        "widths": sorted({*WIDTHS, query.context}),
        "kept_by_search": [pair for pair in pairs if pair[0] in KEPT_BY_SEARCH],
        "kept_by_view": [pair for pair in pairs if pair[0] not in ("sort", "context")],
        "kept_by_spread": [pair for pair in pairs if pair[0] not in ("across", "find")],
    }


def _entry(query: "Query") -> dict[str, Any] | None:
    """The word of the dictionary that the first line of a search for text spells, if any."""
    from analysis.corpus.codes import from_codes
    from analysis.results.concordance import WILDCARDS
    from analysis.results.searchable import searchable

    if query.finds_passages or not len(query.hits) or set(query.terms[0]) & set(WILDCARDS):
        return None
    run = query.run
    printed = from_codes(searchable(run).codes[query.hits.starts[0] : query.hits.ends[0]])
    ids = (run.dictionary["key"] == run.variants.fold(printed).lower()).arg_true()
    return run.dictionary.row(ids[0], named=True) if len(ids) else None
