"""What the pages on an indexed corpus have in common."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.corpora.models import Corpus
from webapp.corpora.reigns import reigns_for
from webapp.pages.security import draws_charts
from webapp.pages.translation import translated
from webapp.trends.axis import BCE, in_readers_language
from webapp.trends.forms import BINS
from webapp.trends.models import Chronology

if TYPE_CHECKING:
    from analysis.trends import GramIndex

TABS = {
    "trends:stories": _("Stories"),
    "trends:explore": _("Trends"),
    "trends:connect": _("Connector"),
    "trends:dates": _("Dates"),
}


class Asked(NamedTuple):
    chronology: Chronology
    grams: "GramIndex"
    window: range
    """The bins between the dates `from` and `to` of the address."""
    wants_csv: bool


Context = dict[str, Any]
Content = Callable[[Request, Asked], Context | HttpResponse]


def trends_page(template: str) -> Callable[[Content], Callable[[Request, int], HttpResponse]]:
    """Makes a view of a function that gives the template's context. An InputError is shown."""

    def decorate(content: Content) -> Callable[[Request, int], HttpResponse]:
        @require_safe
        @draws_charts
        @wraps(content)
        def view(request: Request, pk: int) -> HttpResponse:
            from analysis import trends

            corpus = get_object_or_404(Corpus.objects.visible_to(request.user), pk=pk)
            chronology = Chronology.objects.filter(corpus=corpus).first()
            if not chronology or not chronology.is_ready:
                return redirect("trends:dates", pk)
            query, wants_csv = request.GET, "csv" in request.GET
            index = chronology.index if wants_csv else in_readers_language(chronology.index)
            try:
                window = trends.between(
                    index, query.get("from"), query.get("to"), reigns_for(chronology.owner)
                )
                context = content(request, Asked(chronology, index, window, wants_csv))
            except InputError as error:
                context = {"error": translated(error.message)}
            else:
                if isinstance(context, HttpResponse):
                    return context
                context["window"] = window
            with_csv = query.copy()
            with_csv["csv"] = "1"
            common = {
                "passages_url": reverse("trends:passages", args=[pk]),
                "bce": BCE,
                "csv_url": f"?{with_csv.urlencode()}",
            }
            return render(request, template, frame(corpus, index) | common | context)

        return view

    return decorate


def frame(corpus: Corpus, index: "GramIndex | None") -> Context:
    """For trends/base.html."""
    if not index:
        return {"corpus": corpus}
    labels = index.names or index.labels  # A bin of several documents has a range as its label.
    period = {
        "first": labels[0],
        "last": labels[-1],
        "bins": BINS[index.unit],
        "left_out": len(index.documents) < corpus.document_count,
    }
    return {"corpus": corpus, "period": period, "tabs": TABS, "notices": index.notices}
