from django import forms
from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analysis import __version__
from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.accounts.submissions import mark_idempotent
from webapp.pages.translation import translated
from webapp.publication import tasks
from webapp.runs import exporting
from webapp.runs.access import finished_run
from webapp.runs.list_access import can_see_list_entries
from webapp.runs.models import Export, Run


class BundleForm(forms.Form):
    file = forms.FileField(
        label=_("Bundle"),
        widget=forms.FileInput({"accept": ".zip"}),
        help_text=_("The zip from the Cite tab of a run, as it is: do not unpack it."),
    )


@require_safe
@never_cache
@finished_run
def index(request: Request, run: Run) -> HttpResponse:
    from analysis.results.publication.layout import this_platform
    from analysis.results.publication.methods import methods
    from webapp.publication import bundles

    may_take = can_see_list_entries(run, request.user)
    context = {
        "run": run,
        "methods": methods(run.result),
        "may_take": may_take,
        "export": may_take and _find_bundle(request, run),
        "revision": may_take and bundles.compute_revision(run, request.user),
        "is_awaited": "ready" in request.GET,
        "version": __version__,
        "platform": this_platform(),
    }
    return render(request, "publication/index.html", context)


@mark_idempotent
@require_POST
@finished_run
def prepare(request: Request, run: Run) -> HttpResponse:
    from webapp.publication import bundles

    _check_bundle_access(request, run)
    ready = f"{reverse('publication:index', args=[run.pk])}?ready"
    with transaction.atomic():
        revision = bundles.compute_revision(run, request.user)
        export, is_new = exporting.get_or_create_export(run, request.user, bundles.FORMAT, revision)
        if is_new:
            export.job = tasks.bundle.start(request.user, result_url=ready, export_id=export.pk)
            export.save(update_fields=["job"])
    return redirect(ready)


@require_safe
@never_cache
@finished_run
def file(request: Request, run: Run) -> HttpResponseBase:
    _check_bundle_access(request, run)
    export = _find_bundle(request, run)
    if not (export and export.is_ready):
        return redirect("publication:index", run.pk)
    return exporting.download(export)


def _check_bundle_access(request: Request, run: Run) -> None:
    """A bundle holds the run's lists whole, so it is only for those who may see them."""
    if not can_see_list_entries(run, request.user):
        raise Http404


def _find_bundle(request: Request, run: Run) -> Export | None:
    from webapp.publication import bundles

    return exporting.find_export(run, request.user, bundles.FORMAT)


def take_in(request: Request) -> HttpResponse:
    from webapp.publication import importing

    form = BundleForm(request.POST, request.FILES) if request.method == "POST" else BundleForm()
    if form.is_valid():
        try:
            run = importing.start(request.user, form.cleaned_data["file"])
            return redirect("runs:progress", run.pk)
        except InputError as error:
            form.add_error("file", translated(error.message))
    return render(request, "publication/import.html", {"form": form})
