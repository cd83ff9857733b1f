"""A map, its downloads and insets, and a word's nearest neighbours."""

from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analysis.context.settings import MAPPED_WORDS
from webapp.accounts.middleware import Request
from webapp.explore import tasks
from webapp.explore.forms import MapForm
from webapp.explore.models import Exploration, Pipeline
from webapp.explore.parameters import one_of, whole_number
from webapp.explore.views import explorations
from webapp.explore.views.explorations import finished
from webapp.files.downloads import attachment, csv_response
from webapp.pages.security import draws_charts
from webapp.runs.access import editable_run, finished_run
from webapp.runs.models import Run

if TYPE_CHECKING:
    import polars as pl

MIN_INSET = 3
NEIGHBOURS = 15


@require_safe
@finished(Pipeline.MAP)
@draws_charts
def show(request: Request, exploration: Exploration) -> HttpResponse:
    from webapp.explore import colouring

    choices = colouring.choices(exploration)
    points = _coloured_points(request, exploration)
    return explorations.show(
        request,
        exploration,
        "map",
        colours=choices,
        colour=_colour(request, exploration),
        size=points.height,
        data={
            "points": points.to_dict(as_series=False),
            "groups": colouring.commonest(points["group"]),
            "other": _("other words"),
        },
    )


@require_safe
@finished(Pipeline.MAP)
def search(request: Request, exploration: Exploration) -> JsonResponse:
    from analysis.results.word_table import WordQuery, select_words

    text = request.GET.get("search", "").strip()[:100]
    if not text:
        return JsonResponse({"ids": []})
    found = select_words(exploration.run.result, WordQuery(text, "all"))["id"]
    return JsonResponse({"ids": found.filter(found.is_in(exploration.words)).to_list()})


@require_POST
@finished(Pipeline.MAP)
def inset(request: Request, exploration: Exploration) -> HttpResponse:
    run, points = editable_run(request, exploration.run_id), _points(exploration)
    chosen = points.filter(points["word"].is_in(request.POST.getlist("word")))
    if chosen.height < MIN_INSET:
        messages.warning(request, _("Select at least three words to lay them out again."))
        return redirect(exploration)
    settings = exploration.settings | {"inset": chosen["word"].head(MIN_INSET).to_list()}
    return redirect(tasks.start(request.user, run, Pipeline.MAP, settings, chosen["id"].to_list()))


@require_safe
@finished(Pipeline.MAP)
def points_csv(request: Request, exploration: Exploration) -> HttpResponse:
    return csv_response(_coloured_points(request, exploration).drop("id"), "map")


@require_safe
@finished(Pipeline.MAP)
def vectors(request: Request, exploration: Exploration) -> HttpResponse:
    from webapp.explore import embeddings

    run, settings = exploration.run, exploration.settings
    if not (embedding := embeddings.stored(run, settings["size"], settings["dimensions"])):
        raise Http404
    return attachment(
        "vectors.txt", "text/plain; charset=utf-8", embedding.iter_word2vec(run.result)
    )


@finished_run
def neighbours(request: Request, run: Run, word: int) -> HttpResponse:
    """Until the run has vectors, the fragment posts here, which starts the default map."""
    from webapp.explore import embeddings
    from webapp.runs.exclusions import find_excluded_ids

    if word >= run.result.dictionary.height:
        raise Http404
    context: dict[str, object] = {"run": run}
    if embedding := embeddings.stored(run):
        hidden = find_excluded_ids(run)
        near = embedding.neighbours(run.result, word, NEIGHBOURS + len(hidden))
        near = near.filter(~near["id"].is_in(hidden.implode())).head(NEIGHBOURS)
        context |= {"ready": True, "words": near.to_dicts()}
    elif number := whole_number(request, "map"):
        context["exploration"] = run.explorations.filter(pk=number).first()
    elif request.method == "POST":
        words = MapForm(request.user, run).top_words(MAPPED_WORDS)
        context["exploration"] = tasks.start(
            request.user, editable_run(request, run.pk), Pipeline.MAP, MapForm.defaults(), words
        )
    return render(request, "explore/_nearest.html", context)


def _points(exploration: Exploration) -> "pl.DataFrame":
    from analysis.context.maps import WordMap

    return exploration.result(WordMap).points


def _colour(request: Request, exploration: Exploration) -> str:
    from webapp.explore import colouring

    return one_of(request, "colour", list(colouring.choices(exploration)))


def _coloured_points(request: Request, exploration: Exploration) -> "pl.DataFrame":
    from webapp.explore import colouring

    points, colour = _points(exploration), _colour(request, exploration)
    return points.with_columns(
        group=colouring.groups(exploration.run, request.user, colour, points["id"])
    )
