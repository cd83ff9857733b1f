"""The ranked word table."""

from typing import Any, NamedTuple

from django.dispatch import receiver
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from webapp.accounts.middleware import Request
from webapp.pages.paging import page_of
from webapp.runs.access import finished_run
from webapp.runs.filters import WordFilters
from webapp.runs.models import Run
from webapp.wordlists.models import WordList
from webapp.wordlists.views import send, words_sent


class Column(NamedTuple):
    """`sort` is the order that a first click gives."""

    sort: str
    label: Any
    explanation: Any


COLUMNS = [
    Column("rank", _("Rank"), _("Its place among the words found, by significance.")),
    Column("word", _("Word"), _("In the form that your edition prints most often.")),
    Column("-length", _("Length"), _("The number of its characters, or other units.")),
    Column("-count", _("Count"), _("How often the text is cut so that it stands as a word.")),
    Column(
        "-occurrences",
        _("Occurrences"),
        _("How often the string appears at all, also within longer words or across two."),
    ),
    Column(
        "-probability",
        _("Per million"),
        _("Its probability: how often the model expects it in a million words of such a text."),
    ),
    Column(
        "-significance",
        _("Significance"),
        _(
            "How much worse the text would be explained without it. A high score means that its "
            "characters stand together far more often than chance would have them."
        ),
    ),
]


@require_safe
@finished_run
def table(request: Request, run: Run) -> HttpResponse:
    from webapp.runs.list_matches import match_lists

    filters = WordFilters(request.user, request.GET)
    page = page_of(request, filters.select(run), 50)
    rows: dict[int, dict[str, Any]] = {row["id"]: row for row in page}
    for row in rows.values():
        row.update(lists=[], per_million=row["probability"] * 1e6)
    lists = {word_list.pk: word_list for word_list in filters.lists}
    matches = match_lists(run, lists.values()).select("id", "list_id")
    for word, list_id in (
        matches.filter(matches["id"].is_in(list(rows))).unique(maintain_order=True).rows()
    ):
        rows[word]["lists"].append(lists[list_id])
    context = {
        "run": run,
        "filters": filters,
        "page": page,
        "columns": _headings(filters.chosen.get("sort", "rank")),
    }
    return render(request, "runs/words.html", context)


@require_POST
@finished_run
def send_all(request: Request, run: Run) -> HttpResponse:
    """Sends every word that passes the filters in the URL to a list."""
    filters = WordFilters(request.user, request.GET)
    return send(request, filters.select(run)["word"].to_list() if filters.is_valid() else [])


def _headings(sort: str) -> list[dict[str, Any]]:
    headings = [column._asdict() | {"name": column.sort.lstrip("-")} for column in COLUMNS]
    for heading in headings:
        if heading["name"] == sort.lstrip("-"):
            descending = sort.startswith("-")
            heading["order"] = "descending" if descending else "ascending"
            heading["sort"] = heading["name"] if descending else f"-{sort}"
    return headings


@receiver(words_sent)
def choose_hidden_list(request: Request, word_list: WordList, **kwargs: Any) -> None:
    """Sending words from a run's page to a list of hidden words chooses the list for that run."""
    run_id = request.POST.get("run", "")
    if word_list.role == WordList.Role.HIDDEN and run_id.isdecimal() and len(run_id) < 19:
        for run in Run.objects.editable_by(request.user).filter(pk=run_id):
            if word_list.scope_id != run.scope_id:
                run.hidden_lists.add(word_list)
