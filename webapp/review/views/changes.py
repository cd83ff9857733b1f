"""Running again, and what changed between two runs."""

from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from analysis.messages import InputError
from webapp.accounts.middleware import Request
from webapp.files.downloads import csv_response
from webapp.jobs.models import Job
from webapp.pages.paging import page_of
from webapp.pages.translation import translated
from webapp.runs.access import editable_run, finished_run
from webapp.runs.models import Run

if TYPE_CHECKING:
    from webapp.review.differences import Differences

PARTS = ("passages", "gained", "lost")


@require_POST
@finished_run
def again(request: Request, run: Run) -> HttpResponse:
    from webapp.review.again import start_again

    try:
        return redirect(
            "runs:progress", start_again(request.user, editable_run(request, run.pk)).pk
        )
    except InputError as error:
        messages.error(request, translated(error.message))
        return redirect("review:index", run.pk)


@require_safe
@finished_run
def index(request: Request, run: Run) -> HttpResponse:
    others = _others(request, run)
    context: dict[str, Any] = {"run": run, "tab": "review:index", "others": others}
    if found := _differences(request, run, others):
        part = next((part for part in PARTS if part == request.GET.get("part")), "passages")
        if part == "passages":
            page: Any = page_of(request, range(len(found.recuts.starts)))
            rows = found.lines(slice(page.object_list.start, page.object_list.stop)).to_dicts()
        else:
            page = page_of(request, getattr(found, part), 120)
            rows = list(page)
        context |= {"found": found, "part": part, "page": page, "rows": rows}
        context["holder"] = found.earlier if part == "lost" else run
    return render(request, "review/changes.html", context)


@require_safe
@finished_run
def download(request: Request, run: Run, part: str) -> HttpResponse:
    found = _differences(request, run, _others(request, run))
    if not found or part not in PARTS:
        raise Http404
    return csv_response(found.table(part), f"{run.name} - {part}")


def _others(request: Request, run: Run) -> list[Run]:
    """The run that it repeats comes first, then the latest earlier ones of its texts."""
    done = Run.objects.visible_to(request.user).filter(job__state=Job.State.DONE)
    return sorted(
        done.exclude(pk=run.pk).defer("subset"),
        key=lambda other: (
            other.pk != run.earlier_id,
            other.scope_id != run.scope_id,
            other.pk > run.pk,
        ),
    )


def _differences(request: Request, run: Run, others: list[Run]) -> "Differences | None":
    from webapp.review.differences import Differences

    asked = [other for other in others if str(other.pk) == request.GET.get("since")]
    if not (candidates := asked or others):
        return None
    return Differences(candidates[0], run, request.GET.get("search", "").strip()[:100])
