"""What the three pipelines share: starting, waiting for, opening and deleting an exploration."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from analysis.checksums import DamagedDataError
from webapp.accounts.middleware import Request
from webapp.accounts.submissions import mark_idempotent
from webapp.explore.forms import FORMS
from webapp.explore.models import Exploration, Pipeline
from webapp.explore.parameters import whole_number
from webapp.pages.http import View
from webapp.runs.access import editable_run, finished_run
from webapp.runs.models import Run


@require_safe
@finished_run
def latest(request: Request, run: Run, pipeline: str) -> HttpResponse:
    if exploration := run.explorations.filter(pipeline=pipeline).defer("words").first():
        return redirect(exploration)
    return redirect(f"explore:{pipeline}-new", run.pk)


@mark_idempotent
@finished_run
def new(request: Request, run: Run, pipeline: str) -> HttpResponse:
    """`?like=` fills the form in from an earlier exploration, and `&count=` sets its topics."""
    like = run.explorations.filter(pipeline=pipeline, pk=whole_number(request, "like")).first()
    initial = dict(like.settings) if like else {}
    if count := whole_number(request, "count"):
        initial |= {"count": count, "sweep": False}
    posted = None
    if request.method == "POST":
        editable_run(request, run.pk)
        posted = request.POST
    form = FORMS[Pipeline(pipeline)](request.user, run, posted, initial=initial)
    if form.is_valid():
        for warning in form.warnings:
            messages.warning(request, warning)
        return redirect(form.start())
    return render(request, f"explore/{pipeline}_new.html", _frame(run, pipeline) | {"form": form})


@require_POST
def delete(request: Request, pk: int, number: int) -> HttpResponse:
    exploration = get_object_or_404(editable_run(request, pk).explorations, pk=number)
    exploration.delete()
    return redirect(f"explore:{exploration.pipeline}", pk)


def finished(pipeline: Pipeline) -> Callable[[View], View]:
    """Gives a view the exploration in place of two numbers, or else shows the job's progress."""

    def decorate(view: View) -> View:
        @finished_run
        @wraps(view)
        def with_result(request: Request, run: Run, number: int, **rest: Any) -> HttpResponseBase:
            exploration = get_object_or_404(run.explorations, pipeline=pipeline, pk=number)
            if not exploration.is_done:
                return show(request, exploration, "waiting")
            try:
                return view(request, exploration, **rest)
            except DamagedDataError as error:
                response = show(request, exploration, "damaged", file_name=error.file_name)
                response.status_code = HTTPStatus.CONFLICT
                return response

        return with_result

    return decorate


def show(request: Request, exploration: Exploration, template: str, **context: Any) -> HttpResponse:
    context |= _frame(exploration.run, exploration.pipeline) | {"exploration": exploration}
    return render(request, f"explore/{template}.html", context)


def _frame(run: Run, pipeline: str) -> dict[str, Any]:
    return {
        "run": run,
        "tab": f"explore:{pipeline}",
        "new_view": f"explore:{pipeline}-new",
        "heading": Pipeline(pipeline).label,
        "explorations": run.explorations.filter(pipeline=pipeline),
    }
