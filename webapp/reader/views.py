from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analysis.discovery.settings import RANGES
from webapp.accounts.middleware import Request
from webapp.reader.place import asked_for, locate
from webapp.runs.access import finished_run
from webapp.runs.models import Run
from webapp.wordlists.models import MAX_WORD_LENGTH, VERDICTS

CONTENTS_PER_PAGE = 100
# The parameters that say how to show the text, and so stay as the reader moves.
MANNER = ("threshold", "notes", "kinds", "layout")


@require_safe
@never_cache
@finished_run
def read(request: Request, run: Run) -> HttpResponse:
    from analysis.results.reading.contents import juan_starts
    from analysis.results.reading.pages import Pages
    from analysis.results.reading.passage import passages
    from webapp.reader import colouring
    from webapp.reader.markup import Dress, markup

    result, asked = run.result, asked_for(request.GET)
    pages, place = Pages(result), locate(result, asked)
    page = min(asked["page"], len(pages)) - 1 if "page" in asked else pages.holding(place.offset)
    threshold = asked.get("threshold")
    corrections = _corrections(request, run, *pages.bounds(page))
    shown = passages(result, *pages.bounds(page), threshold, corrections)
    kinds, legend = colouring.kinds_in(run, request.user, shown)
    dress = Dress(result.settings.units, place.highlight, corrections, kinds)
    opened = next((each for each in reversed(shown) if each.start <= place.offset), shown[0])
    juans = juan_starts(result, opened.document)
    context = {
        "run": run,
        "passages": [(each, markup(each, dress)) for each in shown],
        "legend": legend,
        "bounds": pages.bounds(page),
        "has_notes": any(each.notes for each in shown),
        "is_recut": threshold not in (None, result.settings.cut_threshold),
        "asked": asked,
        "position": {name: value for name, value in asked.items() if name not in MANNER},
        "place": place.offset if place.offset > shown[0].start else -1,
        "hit": place.highlight.span,
        "occurrence": place.occurrence,
        "threshold": threshold or result.settings.threshold,
        "threshold_range": RANGES["threshold"],
        "page": page + 1,
        "pages": len(pages),
        "current": opened.document,
        "juans": juans if len(juans) > 1 else [],
    }
    first = max(opened.document - CONTENTS_PER_PAGE // 2, 0)
    return render(request, "reader/read.html", context | _contents(run, asked, "", first))


@require_safe
@finished_run
def contents(request: Request, run: Run) -> HttpResponse:
    """A part of the contents: the documents from number `at` on whose titles hold `search`."""
    asked, search = asked_for(request.GET), request.GET.get("search", "").strip()[:100]
    return render(
        request, "reader/_contents.html", _contents(run, asked, search, asked.get("at", 0))
    )


@require_safe
@finished_run
def card(request: Request, run: Run, word_id: int) -> HttpResponse:
    from webapp.reader.markup import is_rare
    from webapp.runs import decisions, word_kinds

    if word_id >= run.result.dictionary.height:
        raise Http404
    row = run.result.dictionary.row(word_id, named=True)
    row |= next(iter(word_kinds.table(run, request.user).filter(id=word_id).to_dicts()), {})
    printed = request.GET.get("printed", "")[:MAX_WORD_LENGTH] + row["word"]
    verdicts = decisions.table(run).filter(id=word_id)["verdict"]
    context = {
        "run": run,
        "row": row,
        "verdict": VERDICTS[verdicts[0]] if len(verdicts) and not request.user.is_visitor else "",
        "rare": {c: f"U+{ord(c):04X}" for c in printed if is_rare(c)}.items(),
    }
    return render(request, "reader/_card.html", context)


@require_safe
@finished_run
def quotation(request: Request, run: Run) -> JsonResponse:
    """Quote from `at` to `to`; without `to`, or with `sentence`, the sentence that holds them."""
    from analysis.results.reading.quotation import quote_span

    asked = asked_for(request.GET)
    text, citation, layer = quote_span(
        run.result, asked.get("at", 0), asked.get("to"), whole_sentence="sentence" in asked
    )
    if layer == "commentary":
        citation = _("%(citation)s, commentary") % {"citation": citation}
    elif layer == "both":
        citation = _("%(citation)s, with commentary in parentheses") % {"citation": citation}
    return JsonResponse({"quotation": f"「{text}」（{citation}）"})


@require_safe
@finished_run
def doubt(request: Request, run: Run) -> HttpResponse:
    """Goes to the first uncertain boundary from `at` on that nobody has corrected."""
    from analysis.results.reading.boundaries import doubts_from

    asked = asked_for(request.GET)
    start, query = asked.get("at", 0), {name: asked[name] for name in MANNER if name in asked}
    doubts = doubts_from(run.result, start)
    found = next((at for at in doubts if at not in _corrections(request, run, at, at)), None)
    if found is None:
        messages.info(request, _("There is no uncertain boundary after this place."))
    query["at"] = max(start - 1, 0) if found is None else found
    reader = reverse("reader:read", args=[run.pk])
    return redirect(f"{reader}?{urlencode(query)}{'' if found is None else '#boundary'}")


def _corrections(request: Request, run: Run, start: int, end: int) -> dict[int, bool]:
    """A public link shows the run as it was published."""
    from webapp.runs import corrections

    return {} if request.user.is_visitor else corrections.between(run, start, end)


def _contents(run: Run, asked: dict[str, Any], search: str, first: int) -> dict[str, Any]:
    from analysis.results.reading.contents import table_of_contents

    entries, total = table_of_contents(run.result, search, first, CONTENTS_PER_PAGE)
    manner = {name: asked[name] for name in MANNER if name in asked}
    return {
        "run": run,
        "contents": entries,
        "search": search,
        "earlier": max(first - CONTENTS_PER_PAGE, 0) if first else None,
        "later": first + CONTENTS_PER_PAGE if first + CONTENTS_PER_PAGE < total else None,
        "manner": manner,
        "kept": f"&{urlencode(manner)}" if manner else "",
    }
