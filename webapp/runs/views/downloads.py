"""The page of a run's downloads."""

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.accounts.submissions import mark_idempotent
from webapp.pages.translation import translated
from webapp.runs import exporting
from webapp.runs.access import finished_run
from webapp.runs.models import Run

PROMINENT = ("words-csv", "sentences-csv")


@require_safe
@never_cache
@finished_run
def index(request: Request, run: Run) -> HttpResponse:
    from analysis.results.exports import FORMATS
    from webapp.runs import word_kinds

    exports = {export.format: export for export in exporting.select_exports(run, request.user)}
    formats = {
        name: {
            "name": name,
            "label": gettext(each.label),
            "description": gettext(each.description),
            "export": exports.get(name),
            "is_awaited": request.GET.get("ready") == name,
        }
        for name, each in FORMATS.items()
    }
    context = {
        "run": run,
        "revision": word_kinds.compute_revision(run, request.user),
        "prominent": [formats.pop(name) for name in PROMINENT],
    }
    return render(request, "runs/downloads.html", context | {"others": formats.values()})


@mark_idempotent
@require_POST
@finished_run
def prepare(request: Request, run: Run, name: str) -> HttpResponse:
    from analysis.results.exports import FORMATS

    if name not in FORMATS:
        raise Http404
    page = reverse("runs:downloads", args=[run.pk])
    try:
        export = exporting.prepare(run, request.user, name)
    except InputError as error:
        messages.error(request, translated(error.message))
        return redirect(page)
    if not export.is_ready:
        return redirect(f"{page}#{name}")
    return redirect("runs:file", run.pk, name)


@require_safe
@never_cache
@finished_run
def file(request: Request, run: Run, name: str) -> HttpResponseBase:
    from analysis.results.exports import FORMATS

    export = exporting.find_export(run, request.user, name)
    if not (name in FORMATS and export and export.is_ready):
        return redirect("runs:downloads", run.pk)
    return exporting.download(export)
