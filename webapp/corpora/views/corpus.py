"""The list of corpora, and one corpus with its documents."""

from typing import Any

import polars as pl
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from webapp.accounts.middleware import Request
from webapp.corpora import documents, search
from webapp.corpora.forms import CorpusForm, TextsForm
from webapp.corpora.models import Corpus, DocumentEdit
from webapp.corpora.variants import variants_for
from webapp.pages.paging import page_of

MAX_FIELDS_SHOWN = 4


@require_safe
def home(request: Request) -> HttpResponse:
    corpora = Corpus.objects.visible_to(request.user).select_related("owner")
    corpora = corpora.prefetch_related("uploads__job", "shares")
    context = {"page": page_of(request, corpora), "form": TextsForm()}
    return render(request, "corpora/index.html", context)


@require_safe
def detail(request: Request, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.visible_to(request.user), pk=pk)
    fields = _telling_fields(documents.catalogue(corpus))
    query, field, value = (request.GET.get(name, "") for name in ("q", "field", "value"))
    pattern = search.pattern_for(query, variants_for(request.user)) if query else ""
    rows = search.matching(corpus, pattern)
    values: list[str] = []
    if field:
        where = search.resolve_where([corpus], {field: [value]}, variants_for(request.user))
        ((field, values),) = where.items()
        rows = documents.having(rows, where)
    page = page_of(request, rows)
    shown: Any = page.object_list
    snippets = search.snippets(corpus, [row["id"] for row in shown], pattern) if pattern else {}
    for row in shown:
        row["cells"] = [(name, row[documents.column(name)]) for name in fields]
        row["snippet"] = snippets.get(row["id"])
    context = {
        "corpus": corpus,
        "uploads": corpus.uploads.select_related("job"),
        "page": page,
        "fields": fields,
        "query": query,
        "commentary_only": pattern and search.count_commentary_only(corpus, rows, pattern),
        "field": field,
        "value": value,
        "values": values,
        "removed": documents.removed(corpus).count(),
    }
    return render(request, "corpora/detail.html", context)


def _telling_fields(catalogue: pl.DataFrame) -> list[str]:
    """A file's name mostly repeats the title, and a folder that holds everything says nothing."""
    fields = [field for field in documents.fields(catalogue) if field != "file"]

    def is_constant(field: str) -> bool:
        cells = catalogue[documents.column(field)]
        return bool(cells.eq_missing(cells[0]).all())

    telling = [f for f in fields if not is_constant(f)] or [f for f in fields if f != "folder"]
    return telling[:MAX_FIELDS_SHOWN]


@transaction.atomic
def rename(request: Request, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.editable_by(request.user).select_for_update(), pk=pk)
    form = CorpusForm(request.POST or None, initial=vars(corpus))
    if form.is_valid():
        # Not save(), which would write back the counts of before an import that has just ended.
        Corpus.objects.filter(pk=pk).update(**form.cleaned_data)
        return redirect(corpus)
    return render(request, "corpora/rename.html", {"corpus": corpus, "form": form})


def delete(request: Request, pk: int) -> HttpResponse:
    corpus = get_object_or_404(Corpus, pk=pk, owner=request.user)
    if request.method == "POST":
        corpus.delete()
        messages.success(request, _("“%(name)s” was deleted.") % {"name": corpus.name})
        return redirect("corpora:index")
    edited = DocumentEdit.objects.filter(upload__corpus=corpus, removed=False).count()
    return render(request, "corpora/delete.html", {"corpus": corpus, "edited": edited})
