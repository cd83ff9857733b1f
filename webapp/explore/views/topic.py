"""One topic: its words, its best passages and its name."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from webapp.accounts.middleware import Request
from webapp.explore.excerpts import marked
from webapp.explore.forms import TopicNameForm
from webapp.explore.models import Exploration, Pipeline
from webapp.explore.views import explorations
from webapp.explore.views.explorations import finished
from webapp.pages.http import require_post_or_redirect
from webapp.pages.paging import page_of
from webapp.pages.security import draws_charts
from webapp.runs.access import editable_run

WORDS_IN_CHART = 30
WORDS_MARKED = 60
EXCERPT = 240


@require_safe
@finished(Pipeline.TOPICS)
@draws_charts
def show(request: Request, exploration: Exploration, topic: int) -> HttpResponse:
    """`?by=FIELD&group=VALUE` or `?time=FIELD&group=PERIOD` keeps the passages of one bar."""
    return _page(request, exploration, topic, _form(exploration, topic))


@require_post_or_redirect("explore:topic")
@finished(Pipeline.TOPICS)
@draws_charts
def rename(request: Request, exploration: Exploration, topic: int) -> HttpResponse:
    from webapp.explore.topic_model import TopicModel

    run = editable_run(request, exploration.run_id)
    TopicModel(request, exploration, topic)
    with transaction.atomic():
        current = run.explorations.select_for_update().get(pk=exploration.pk)
        form = _form(current, topic, request.POST)
        if form.is_valid():
            current.topic_names[str(topic)] = form.cleaned_data["name"]
            current.save(update_fields=["topic_names"])
            return redirect("explore:topic", run.pk, exploration.pk, topic)
    return _page(request, current, topic, form)


def _form(exploration: Exploration, topic: int, posted: Any = None) -> TopicNameForm:
    return TopicNameForm(posted, initial={"name": exploration.topic_names.get(str(topic), "")})


def _page(
    request: Request, exploration: Exploration, topic: int, form: TopicNameForm
) -> HttpResponse:
    from analysis.results.places import places
    from webapp.explore.topic_model import TopicModel

    model = TopicModel(request, exploration, topic)
    found, passages = model.found, model.found.best_passages(topic)
    if "group" in request.GET:
        groups = (model.periods if "time" in request.GET else model.groups).groups.cast(str)
        passages = passages.filter(groups.gather(passages["passage"]) == request.GET["group"])
    page = page_of(request, passages, 10)
    telling = set(found.top_words(WORDS_MARKED, "relevance").filter(topic=topic)["id"])
    shown = passages.slice(max(page.start_index() - 1, 0), len(page))
    cited = places(model.run, shown["start"].to_numpy(), ends=shown["end"].to_numpy())
    for row, place in zip(page, cited.to_dicts(), strict=True):
        end = min(row["end"], row["start"] + EXCERPT)
        tokens = zip(*model.run.tokens.between(row["start"], end), strict=True)
        spans = ((first, last) for first, last, word in tokens if word in telling)
        row |= place | {
            "percent": 100 * row["share"],
            "pieces": marked(model.run, row["start"], end, spans),
            "goes_on": end < row["end"],
        }
    return explorations.show(
        request,
        exploration,
        "topic",
        number=topic,
        count=found.count,
        name=model.names[topic - 1],
        form=form,
        percent=100 * found.sizes[topic - 1],
        page=page,
        words=found.words.filter(topic=topic).head(WORDS_IN_CHART).to_dicts(),
    )
