from django import forms
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.corpora.forms import EncodingField
from webapp.evaluation import tasks
from webapp.files.downloads import csv_response
from webapp.pages.http import require_post_or_redirect
from webapp.pages.security import draws_charts
from webapp.pages.translation import translated
from webapp.runs.access import editable_run, finished_run
from webapp.runs.models import Run
from webapp.runs.training import read_training

# PostgreSQL does not keep the order of a stored row's keys.
COLUMNS = {
    "errors": ["gold", "predicted", "count"],
    "calibration": ["low", "high", "count", "predicted", "observed"],
}


class GoldForm(forms.Form):
    file = forms.FileField(
        label=_("A text that is already segmented"),
        help_text=_("With spaces between its words, with or without tags such as /nr, or CoNLL-U."),
    )
    encoding = EncodingField()


@require_safe
@finished_run
def index(request: Request, run: Run, evaluation_id: int | None = None) -> HttpResponse:
    return _page(request, run, GoldForm(), evaluation_id)


@require_post_or_redirect("evaluation:index")
@finished_run
def new(request: Request, run: Run) -> HttpResponse:
    editable_run(request, run.pk)
    form = GoldForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            name, lines = read_training(form.cleaned_data["file"], form.cleaned_data["encoding"])
        except InputError as error:
            form.add_error("file", translated(error.message))
        else:
            with transaction.atomic():
                evaluation = run.evaluations.create(owner=request.user, name=name, gold=lines)
                evaluation.job = tasks.score.start(request.user, evaluation_id=evaluation.pk)
                evaluation.save(update_fields=["job"])
            return redirect("evaluation:result", run.pk, evaluation.pk)
    return _page(request, run, form)


@require_safe
@finished_run
def download(request: Request, run: Run, evaluation_id: int, table: str) -> HttpResponse:
    import polars as pl

    evaluation = get_object_or_404(run.evaluations.visible_to(request.user), pk=evaluation_id)
    if table not in COLUMNS or not evaluation.result:
        raise Http404
    rows = pl.DataFrame(evaluation.result[table], schema=COLUMNS[table])
    return csv_response(rows, f"{run.name} - {table}")


@draws_charts
def _page(request: Request, run: Run, form: GoldForm, chosen: int | None = None) -> HttpResponse:
    evaluations = run.evaluations.visible_to(request.user).defer("gold")
    context = {
        "run": run,
        "tab": "evaluation:index",
        "form": form,
        "evaluations": evaluations,
        "evaluation": get_object_or_404(evaluations, pk=chosen) if chosen else evaluations.first(),
    }
    return render(request, "evaluation/index.html", context)
