"""The ranked table, to be gone through by keyboard."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from webapp.accounts.middleware import Request
from webapp.runs.access import finished_run
from webapp.runs.filters import WordFilters
from webapp.runs.models import CorrectedParagraph, Run
from webapp.wordlists import kinds
from webapp.wordlists.models import VERDICTS, WordList

ROWS_AT_ONCE = 50
KIND_KEYS = 9


@require_safe
@never_cache
@finished_run
def index(request: Request, run: Run) -> HttpResponse:
    """With `after`, only the rows that follow that word, whatever has been decided meanwhile."""
    from analysis.results.word_table import rows_after
    from webapp.runs import decisions, exclusions

    filters = WordFilters(request.user, request.GET)
    rows, after = filters.select(run), request.GET.get("after", "")[:10]
    is_more = after.isdecimal() and int(after) < run.result.dictionary.height
    if is_more:
        rows = rows_after(run.result, rows, filters.chosen.get("sort", "rank"), int(after))
    decided = decisions.get_current_decisions(run, request.user).rename({"kind": "decided_kind"})
    pattern_matches, shown = exclusions.match_review_patterns(run), rows.head(ROWS_AT_ONCE)
    for table in (decided, pattern_matches):
        shown = shown.join(table, on="id", how="left", maintain_order="left")
    retained = {word: note.text for word, note in decisions.match_retained_notes(run).items()}
    context = {
        "run": run,
        "rows": [
            row | {"note": row["note"] or retained.get(row["id"])} for row in shown.to_dicts()
        ],
        "total": rows.height,
        "last": shown["id"][-1] if rows.height > shown.height else None,
    }
    if is_more:
        return render(request, "review/_rows.html", context)
    lists = {each.role: each for each in decisions.lists_of(run)}
    named = list(dict.fromkeys([*kinds.USUAL, *kinds.in_use(request.user)]))
    page = {
        "filters": filters,
        "verdicts": [(role, label, lists.get(role)) for role, label in VERDICTS.items()],
        "open_lists": WordList.objects.visible_to(request.user).filter(scope=run.scope),
        "corrected": CorrectedParagraph.objects.filter(scope=run.scope).count(),
        "patterns": [
            (pattern, (pattern_matches["pattern"] == pattern).sum())
            for role, word_list in lists.items()
            if role == WordList.Role.FORBIDDEN
            for pattern in exclusions.list_patterns(word_list.pk)
        ],
        "kind_keys": named[:KIND_KEYS],
        "labels": {
            "verdicts": {role: str(label) for role, label in VERDICTS.items()},
            "kinds": [(kind, kinds.label(kind)) for kind in named],
        },
    }
    return render(request, "review/index.html", context | page)


@require_safe
@never_cache
@finished_run
def unreviewed(request: Request, run: Run) -> JsonResponse:
    """The ids of all the words that pass the filters and have no decision yet."""
    from webapp.runs import decisions

    filters = WordFilters(request.user, request.GET)
    rows = filters.select(run).join(decisions.table(run), on="id", how="anti")
    return JsonResponse({"words": rows["id"].to_list() if filters.is_valid() else []})
