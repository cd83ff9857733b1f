"""One document: its text as imported, and its metadata."""

import re
from bisect import bisect_right
from typing import Any

import polars as pl
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from webapp.accounts.middleware import Request
from webapp.corpora import documents, layout, search
from webapp.corpora.document_ids import IDS_PER_UPLOAD
from webapp.corpora.forms import DocumentForm
from webapp.corpora.models import Corpus
from webapp.corpora.variants import variants_for
from webapp.pages.paging import page_of


def _place(catalogue: pl.DataFrame, number: int) -> int:
    place = catalogue["id"].index_of(number) if number < 2**63 else None
    if place is None:
        raise Http404
    return place


@require_safe
def detail(request: Request, pk: int, number: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.visible_to(request.user), pk=pk)
    catalogue = documents.catalogue(corpus)
    place = _place(catalogue, number)
    [document] = documents.documents_of([corpus], ids=[number])
    query = request.GET.get("q", "")
    pattern = search.pattern_for(query, variants_for(request.user)) if query else ""
    starts = layout.page_starts(document.text)
    first_match = re.search(pattern, document.text)
    opening = bisect_right(starts, first_match.start()) if first_match else 1
    stretches = list(zip(starts, [*starts[1:], len(document.text)], strict=True))
    page: Any = page_of(request, stretches, 1, default=opening)
    start, end = page[0]
    context = {
        "corpus": corpus,
        "document": document,
        "metadata": list(document.metadata.items()),
        "row": catalogue.row(place, named=True),
        "upload_id": number // IDS_PER_UPLOAD,
        "previous": catalogue.row(place - 1, named=True) if place else None,
        "next": catalogue.row(place + 1, named=True) if place + 1 < len(catalogue) else None,
        "page": page,
        "paragraphs": layout.paragraphs(document, start, end, pattern),
    }
    return render(request, "corpora/document.html", context)


@transaction.atomic
def edit(request: Request, pk: int, number: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.editable_by(request.user).select_for_update(), pk=pk)
    catalogue = documents.catalogue(corpus)
    row = catalogue.row(_place(catalogue, number), named=True)
    columns = ["title", *map(documents.column, documents.fields(catalogue))]
    form = DocumentForm(request.POST or None, cells={name: row[name] or "" for name in columns})
    if form.is_valid():
        if changes := form.changes():
            documents.edit(corpus, {number: changes})
            documents.revise(corpus)
        messages.success(request, _("Saved. Runs that have finished keep the metadata they read."))
        return redirect("corpora:document", pk, number)
    return render(
        request, "corpora/document_edit.html", {"corpus": corpus, "row": row, "form": form}
    )


@require_POST
def remove(request: Request, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.editable_by(request.user), pk=pk)
    ids = documents.catalogue(corpus)["id"]
    ticked = ids.filter(ids.cast(pl.String).is_in(request.POST.getlist("document")))
    documents.remove(corpus, ticked.to_list())
    return HttpResponseClientRefresh()


@require_POST
def restore(request: Request, pk: int) -> HttpResponse:
    documents.restore(get_object_or_404(Corpus.objects.editable_by(request.user), pk=pk))
    return HttpResponseClientRefresh()
