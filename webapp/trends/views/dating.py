"""Where the dates are, and what reign years mean."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from analysis.checksums import DamagedDataError
from webapp.accounts.middleware import Request
from webapp.corpora import documents
from webapp.corpora.models import Corpus, ReignTable
from webapp.corpora.reigns import reign_text
from webapp.trends import tasks
from webapp.trends.axis import in_readers_language
from webapp.trends.forms import DatingForm, ReignsForm
from webapp.trends.models import Chronology
from webapp.trends.views.page import frame


def dates(request: Request, pk: int) -> HttpResponse:
    posted = request.method == "POST"
    allowed = Corpus.objects.editable_by if posted else Corpus.objects.visible_to
    corpus = get_object_or_404(allowed(request.user), pk=pk)
    chronology = Chronology.objects.filter(corpus=corpus).first()
    form = DatingForm(
        list(dict.fromkeys([*documents.fields(documents.catalogue(corpus)), "file", "title"])),
        request.POST if posted else None,
        initial=chronology.options if chronology else None,
    )
    if form.is_valid() and corpus.document_count:
        tasks.start(corpus, request.user, form.cleaned_data)
        return redirect("trends:dates", pk)
    index, is_damaged = None, False
    if chronology and chronology.is_ready:
        try:
            index = in_readers_language(chronology.index)
        except DamagedDataError:
            is_damaged = True
    context = {"chronology": chronology, "index": index, "form": form, "is_damaged": is_damaged}
    return render(request, "trends/dates.html", frame(corpus, index) | context)


def reigns(request: Request) -> HttpResponse:
    from analysis.corpus.dates import Reigns

    posted = request.POST if request.method == "POST" else None
    form = ReignsForm(posted, initial={"text": reign_text(request.user)})
    if form.is_valid():
        ReignTable.objects.update_or_create(owner=request.user, defaults=form.cleaned_data)
        messages.success(request, _("Saved. Read a corpus’s dates again to use these periods."))
        return redirect("trends:reigns")
    return render(
        request, "trends/reigns.html", {"form": form, "states": Reigns.shipped_by_state()}
    )
