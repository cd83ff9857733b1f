"""A page for each word."""

from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from webapp.accounts.middleware import Request
from webapp.concordance.models import Note
from webapp.concordance.views.search import first_lines
from webapp.files.downloads import csv_response
from webapp.pages.security import draws_charts
from webapp.runs.access import finished_run
from webapp.runs.models import Run
from webapp.wordlists import editing
from webapp.wordlists.models import WordList

if TYPE_CHECKING:
    import polars as pl

SHOWN = 24
REFERENCES = {
    "CBDB": "https://cbdb.fas.harvard.edu/cbdbapi/person?name=",
    gettext_lazy("Chinese Text Project"): "https://ctext.org/dictionary.pl?if=en&char=",
    gettext_lazy("Wiktionary"): "https://en.wiktionary.org/wiki/Special:Search?search=",
}


@require_safe
@finished_run
@draws_charts
def page(request: Request, run: Run, word_id: int) -> HttpResponse:
    import polars as pl

    from analysis.results import neighbours
    from analysis.results.commentary import count_in_notes
    from webapp.concordance.query import Query
    from webapp.concordance.spread import Spread
    from webapp.runs import word_kinds
    from webapp.runs.list_matches import match_lists

    word, result = _word(run, word_id), run.result
    asked = {"word": word_id, "match": "" if word["count"] else "string"}
    asked["across"] = request.GET.get("across", "")
    query = Query(
        run, request.user, QueryDict(urlencode({k: v for k, v in asked.items() if v != ""}))
    )
    longer, kinds = neighbours.longer_terms(result, word_id), word_kinds.table(run, request.user)
    lists = WordList.objects.visible_to(request.user)
    list_ids = set(match_lists(run, lists).filter(id=word_id)["list_id"])
    context = first_lines(query) | {
        "run": run,
        "tab": "concordance:index",
        "word": word,
        "word_id": word_id,
        "kind": next(kinds.filter(id=word_id).iter_rows(named=True), None),
        "elsewhere": word["occurrences"] - word["count"],
        "commentary_count": count_in_notes(result, word["word"]),
        "per_million": word["probability"] * 1e6,
        "documents": pl.Series(query.hits.documents).n_unique(),
        "spread": Spread(query),
        "collocates": _collocates(run, word_id).head(SHOWN).to_dicts(),
        "longer": longer.head(SHOWN).to_dicts(),
        "all_longer": longer.height,
        "shorter": neighbours.shorter_terms(result, word_id).head(SHOWN).to_dicts(),
        "lists": [each for each in lists if each.pk in list_ids],
        "note": _note(request, run, word["word"]),
        "references": {name: url + quote(word["word"], "") for name, url in REFERENCES.items()},
    }
    return render(request, "concordance/word.html", context)


@require_safe
@finished_run
def collocates_csv(request: Request, run: Run, word_id: int) -> HttpResponse:
    name = f"{_word(run, word_id)['word']} collocates"
    return csv_response(_collocates(run, word_id).drop("id", "length"), name)


@require_POST
@finished_run
def save_note(request: Request, run: Run, word_id: int) -> HttpResponse:
    word = _word(run, word_id)["word"]
    note, text = _note(request, run, word), request.POST.get("text", "").replace("\0", "").strip()
    if note and _as_lines(note.text) not in (
        _as_lines(text),
        _as_lines(request.POST.get("seen", note.text)),
    ):
        text = f"{note.text}\n\n{text}".strip()
        messages.warning(request, _("The note had been changed on another page. Both are kept."))
    if text:
        spelling = note.word if note else word
        Note.objects.update_or_create(owner=request.user, word=spelling, defaults={"text": text})
        messages.success(request, _("Your note was saved."))
    elif note:
        note.delete()
        messages.success(request, _("Your note was removed."))
    return redirect("concordance:word", run.pk, word_id)


@require_POST
@finished_run
def remove(request: Request, run: Run, word_id: int, list_id: int) -> HttpResponse:
    """Takes the word out of a list, however the list spells it."""
    from webapp.runs.list_matches import match_lists

    _word(run, word_id)
    word_list = get_object_or_404(WordList.objects.editable_by(request.user), pk=list_id)
    spellings = match_lists(run, [word_list]).filter(id=word_id)["word"].to_list()
    if editing.remove(word_list, spellings, by=request.user, keep_notes=bool(word_list.scope_id)):
        text = _("%(word)s was removed from “%(list)s”.")
        messages.success(request, text % {"word": ", ".join(spellings), "list": word_list.name})
    return redirect("concordance:word", run.pk, word_id)


def _word(run: Run, word_id: int) -> dict[str, Any]:
    if word_id >= run.result.dictionary.height:
        raise Http404
    return run.result.dictionary.row(word_id, named=True)


def _as_lines(text: str) -> list[str]:
    return text.strip().splitlines()


def _collocates(run: Run, word_id: int) -> "pl.DataFrame":
    from analysis.results.neighbours import collocates
    from webapp.runs.exclusions import find_excluded_ids

    found = collocates(run.result, word_id)
    return found.filter(~found["id"].is_in(find_excluded_ids(run).implode()))


def _note(request: Request, run: Run, word: str) -> Note | None:
    """Another edition may print the word differently."""
    from analysis.corpus import match_entries

    notes = Note.objects.editable_by(request.user)
    words = list(notes.values_list("word", flat=True))
    found = match_entries(words, [word], run.result.variants)[0] if words else -1
    return notes.filter(word=words[found]).first() if found >= 0 else None
