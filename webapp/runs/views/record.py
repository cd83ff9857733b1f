"""Past and present runs: their progress, settings and notices."""

from dataclasses import asdict
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analysis.discovery import STAGES, Settings
from webapp.accounts.middleware import Request
from webapp.corpora.models import Corpus
from webapp.pages.http import require_post_or_redirect
from webapp.pages.paging import page_of
from webapp.runs import wording
from webapp.runs.access import editable_run, finished_run, visible_run
from webapp.runs.forms import HiddenListsForm, RenameForm
from webapp.runs.models import Run
from webapp.runs.scopes import count_dependent_corrections
from webapp.runs.tasks import SAVING


@require_safe
def index(request: Request) -> HttpResponse:
    page = page_of(request, Run.objects.visible_to(request.user).select_related("job"))
    rows = [(run, wording.departures(run.settings)) for run in page]
    return render(request, "runs/index.html", {"page": page, "rows": rows})


@require_safe
@never_cache
def about(request: Request, pk: int) -> HttpResponse:
    run = visible_run(request, pk)
    return _about(request, run, RenameForm(initial=vars(run)))


@require_safe
@never_cache
def progress(request: Request, pk: int) -> HttpResponse:
    """Where to wait for a run. A short one may be over before this is asked for."""
    run = visible_run(request, pk)
    if run.is_done:
        return redirect((run.job and run.job.result_url) or run)
    return _about(request, run, RenameForm(initial=vars(run)))


def _about(request: Request, run: Run, form: RenameForm) -> HttpResponse:
    settings = run.result.settings if run.is_done else Settings(**run.settings)
    context = {
        "hidden_form": HiddenListsForm(run, request.user),
        "run": run,
        "tab": "runs:about",
        "form": form,
        "settings": wording.described(asdict(settings)),
        "where": run.subset.get("where", {}).items(),
        "has_corpus": Corpus.objects.visible_to(request.user).filter(runs=run).exists(),
    }
    return render(request, "runs/about.html", context | _stages(run))


@require_safe
@finished_run
def variants(request: Request, run: Run) -> HttpResponse:
    return HttpResponse(run.result.variants.to_text(), "text/plain; charset=utf-8")


@require_safe
@never_cache
def stages(request: Request, pk: int) -> HttpResponse:
    run = Run.objects.visible_to(request.user).filter(pk=pk).first()
    return render(request, "runs/_stages.html", _stages(run) if run else {})


def _stages(run: Run) -> dict[str, Any]:
    names = [*STAGES, SAVING]
    stage = run.job.stage if run.job else ""
    return {
        "stages": [_(name) for name in names],
        "current": names.index(stage) if stage in names else -1,
    }


@require_POST
def choose_hidden_lists(request: Request, pk: int) -> HttpResponse:
    form = HiddenListsForm(editable_run(request, pk), request.user, request.POST)
    if form.is_valid():
        form.save()
        messages.success(
            request, _("Saved. Maps, topics and associations that exist stay as they are.")
        )
    else:
        messages.error(request, _("One of those lists is no longer available. Choose again."))
    return redirect("runs:about", pk)


@require_post_or_redirect("runs:about")
@transaction.atomic
def rename(request: Request, pk: int) -> HttpResponse:
    run = Run.objects.select_for_update().get(pk=editable_run(request, pk).pk)
    form = RenameForm(request.POST, initial=vars(run))
    if not form.is_valid():
        return _about(request, run, form)
    Run.objects.filter(pk=pk).update(**form.cleaned_data)
    return redirect("runs:about", pk)


def delete(request: Request, pk: int) -> HttpResponse:
    run = editable_run(request, pk)
    if request.method != "POST":
        context = {"run": run, "corrected_count": count_dependent_corrections(run)}
        return render(request, "runs/delete.html", context)
    run.delete()
    messages.success(request, _("“%(name)s” was deleted.") % {"name": run.name})
    return redirect("runs:index")
