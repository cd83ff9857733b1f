from itertools import chain, repeat
from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analysis.messages import InputError, format_truncated_list
from webapp.accounts.middleware import Request
from webapp.files.downloads import attachment
from webapp.files.filenames import file_stem
from webapp.kinds import tasks, verdicts
from webapp.kinds.forms import ExamplesForm, KindForm
from webapp.pages.http import require_post_or_redirect
from webapp.pages.translation import translated
from webapp.runs.access import finished_run
from webapp.runs.models import Run
from webapp.wordlists import editing, kind_decisions, kinds
from webapp.wordlists.models import WordList

BATCH = 15
WORDS_TO_TICK = 72
DECISIONS_SHOWN = 40


@require_safe
@never_cache
@finished_run
def index(request: Request, run: Run) -> HttpResponse:
    return _page(request, run, None)


@require_safe
@never_cache
@finished_run
def suggestions(request: Request, run: Run) -> HttpResponse:
    """Fetched after the page, and again after each batch of answers."""
    from analysis.context.kinds import LIKELY
    from webapp.kinds.glimpses import with_glimpses
    from webapp.runs import word_kinds

    user, kind = request.user, request.GET.get("kind", "")
    if job := tasks.awaited(run, user):
        return render(request, "kinds/_studying.html", {"job": job})
    table = word_kinds.suggestions(run, user).filter(kind=kind)
    given = word_kinds.from_lists(run, user)
    context = {
        "run": run,
        "kind": kind,
        "rows": with_glimpses(run.result, table.head(BATCH)),
        "likely": (table["score"] >= LIKELY).sum(),
        "examples": len(word_kinds.examples(run, given).filter(kind=kind)),
        "enough": word_kinds.ENOUGH_EXAMPLES,
        "confirmed": verdicts.list_current_examples(run, user, kind, DECISIONS_SHOWN),
        "rejected": kind_decisions.rejected(user, kind)[:DECISIONS_SHOWN],
    }
    return render(request, "kinds/_suggestions.html", context)


@require_safe
@never_cache
@finished_run
def download(request: Request, run: Run) -> HttpResponse:
    from analysis.results.exports import csv_download
    from webapp.runs import word_kinds

    table = word_kinds.suggestions(run, request.user).drop("id")
    return attachment(*csv_download(table, f"{file_stem(run.name)} - kinds"))


@require_post_or_redirect("kinds:index")
@finished_run
def add_examples(request: Request, run: Run) -> HttpResponse:
    from analysis.context.kinds import absent_words

    form = ExamplesForm(request.user, request.POST)
    if not form.is_valid():
        return _page(request, run, form)
    kind, words = form.cleaned_data["kind"], form.cleaned_data["words"]
    try:
        with transaction.atomic():
            earlier = verdicts.get_current_kinds(run, request.user, words)
            if words:
                verdicts.confirm(run, request.user, words, kind)
            if word_list := form.cleaned_data.get("word_list"):
                word_list = WordList.objects.select_for_update().get(pk=word_list.pk)
                bare = word_list.entries.filter(kind="").values_list("word", flat=True)
                editing.add(word_list, [(word, kind) for word in bare], request.user, is_bulk=True)
    except InputError as error:
        form.add_error("words", translated(error.message))
        return _page(request, run, form)
    if changed := [f"{word} ({kinds.label(was)})" for word, was in earlier.items() if was != kind]:
        notice = _("These had another kind, which has been replaced: %(words)s")
        messages.warning(request, notice % {"words": format_truncated_list(changed)})
    if absent := absent_words(run.result, words):
        notice = _("These are not among this run’s words, and are kept for other runs: %(words)s")
        messages.warning(request, notice % {"words": format_truncated_list(absent)})
    return _to_kind(run, kind)


@require_POST
@finished_run
def decide(request: Request, run: Run) -> HttpResponse:
    """Each `word` comes with the verdict that was `seen` for it. A 409 says which have changed."""
    form, verdict = KindForm(request.POST), request.POST.get("verdict", "")
    if not (form.is_valid() and verdict in verdicts.VERDICTS):
        return HttpResponseBadRequest()
    shown = chain(request.POST.getlist("seen"), repeat(verdicts.UNDECIDED))
    seen = dict(zip(request.POST.getlist("word"), shown, strict=False))
    try:
        stale = verdicts.give(run, request.user, form.cleaned_data["kind"], verdict, seen)
    except InputError:
        return HttpResponseBadRequest()
    if not stale:
        return HttpResponse(status=204)
    notice = _("Somebody has decided about these meanwhile, and that stands: %(words)s")
    return HttpResponse(
        notice % {"words": format_truncated_list(stale)}, "text/plain; charset=utf-8", 409
    )


def _page(request: Request, run: Run, form: ExamplesForm | None) -> HttpResponse:
    from analysis.context.kinds import rule_kinds
    from webapp.runs import exclusions, word_kinds

    tasks.awaited(run, request.user)  # It can work while the first examples are being typed.
    given = word_kinds.from_lists(run, request.user)
    counts = dict(word_kinds.examples(run, given)["kind"].value_counts().rows())
    names = kinds.in_order(counts.keys())
    kind = request.GET.get("kind", names[0] if names else "")
    unlabelled = (
        run.result.dictionary.drop_nulls("rank")
        .join(given, on="id", how="anti")
        .join(rule_kinds(run.result), on="id", how="anti")
        .join(exclusions.find_excluded_ids(run).to_frame("id"), on="id", how="anti")
    )
    context = {
        "run": run,
        "tab": "kinds:index",
        "kind": kind if kind in counts else "",
        "counts": [(name, counts[name]) for name in names],
        "form": form or ExamplesForm(request.user, initial={"kind": kind if names else "person"}),
        "to_tick": unlabelled.sort("rank")["word"].head(WORDS_TO_TICK).to_list(),
        "ticked": request.POST.getlist("word"),
    }
    return render(request, "kinds/index.html", context)


def _to_kind(run: Run, kind: str) -> HttpResponse:
    return redirect(f"{reverse('kinds:index', args=[run.pk])}?{urlencode({'kind': kind})}")
