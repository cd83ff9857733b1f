"""The cited passages behind a count of associations."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from webapp.accounts.middleware import Request
from webapp.explore.excerpts import marked
from webapp.explore.models import Exploration, Pipeline
from webapp.explore.parameters import terms
from webapp.explore.views import explorations
from webapp.explore.views.explorations import finished
from webapp.files.downloads import csv_response
from webapp.pages.paging import page_of

CONTEXT = 40


@require_safe
@finished(Pipeline.THEMES)
def show(request: Request, exploration: Exploration, as_csv: bool = False) -> HttpResponse:
    """Each `?with=` is the id of a word, and `?near=` narrows them as it does the pairs."""
    from analysis.context.themes import Associations, Evidence
    from analysis.context.themes.covers import MAX_PART

    run, near = exploration.run.result, terms(request, "near")
    asked = list(dict.fromkeys(request.GET.getlist("with")))
    found = exploration.result(Associations)
    if not 0 < len(asked) <= MAX_PART or not set(asked) <= set(found.items["id"].cast(str)):
        raise Http404
    words = list(map(int, asked))
    evidence = Evidence(run, found, near)
    hits, mentions = evidence.passages(words), evidence.mentions(words)
    if as_csv:
        return csv_response(hits.table(CONTEXT), "passages")
    page = page_of(request, range(len(hits)), 25)
    lines = hits[max(page.start_index() - 1, 0) : page.end_index()].lines(CONTEXT).to_dicts()
    for line in lines:
        within = mentions[(mentions.starts >= line["start"]) & (mentions.ends <= line["end"])]
        spans = zip(within.starts, within.ends, strict=True)
        line["pieces"] = marked(run, line["start"], line["end"], spans)
    names = found.list_words(run).gather(words).to_list()
    return explorations.show(
        request, exploration, "passages", words=names, near=near, page=page, lines=lines
    )
