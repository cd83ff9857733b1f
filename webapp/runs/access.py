"""How a view gets its run."""

from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from webapp.accounts.middleware import Request
from webapp.pages.http import View
from webapp.runs.models import Run


def visible_run(request: Request, pk: int) -> Run:
    return get_object_or_404(Run.objects.visible_to(request.user).select_related("job"), pk=pk)


def editable_run(request: Request, pk: int) -> Run:
    return get_object_or_404(Run.objects.editable_by(request.user), pk=pk)


def finished_run(view: View) -> View:
    """Gives a view the run in place of its `pk`. One that is not finished shows its progress."""

    @wraps(view)
    def with_run(request: Request, pk: int, **kwargs: Any) -> HttpResponseBase:
        run = visible_run(request, pk)
        if not run.is_done:
            return redirect("runs:progress", pk)
        run.result  # noqa: B018  A damaged run fails here, not inside the view's own error handling.
        return view(request, run, **kwargs)

    return with_run
