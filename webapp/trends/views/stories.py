"""The timeline of stories."""

from django.http import HttpResponse

from webapp.accounts.middleware import Request
from webapp.corpora.search import pattern_for
from webapp.files.downloads import csv_response
from webapp.pages.paging import page_of
from webapp.trends.axis import axis
from webapp.trends.kept_phrases import build_keep_context
from webapp.trends.views.page import Asked, Context, trends_page

CHARTED = 200
OTHERS_SHOWN = 12


@trends_page("trends/stories.html")
def timeline(request: Request, asked: Asked) -> Context | HttpResponse:
    import polars as pl

    from analysis import trends
    from analysis.trends.burst_counts import BIN_COLUMNS

    chronology, index, window, wants_csv = asked
    if not (chronology.bursting and chronology.bursting.is_done):
        return {"job": chronology.bursting}
    phrases = chronology.bursts.filter(pl.col("bin").is_between(window[0], window[-1]))
    if pattern := pattern_for(request.GET.get("q", ""), index.variants):
        phrases = phrases.filter(pl.col("phrase").str.contains(pattern).any().over("story"))
    if wants_csv:
        table = phrases.drop(BIN_COLUMNS)
        return csv_response(table, f"{chronology.corpus.name} - bursts")

    stories = trends.stories(phrases)
    if index.unit != "order":  # Dates are translated; the names of documents are not.
        stories = stories.with_columns(date=pl.Series(index.labels).gather(stories["bin"]))
    charted = stories.head(CHARTED).with_columns(pl.col("others").list.head(4))
    if request.GET.get("sort") == "date":
        stories = stories.sort("bin", maintain_order=True)
    page = page_of(request, stories, 30)
    for story in page:
        around = trends.around(index, story["first_bin"], story["last_bin"])
        story["from"], story["to"] = index.labels[around[0]], index.labels[around[-1]]
        others = phrases.filter(pl.col("story") == story["story"]).slice(1)
        story["others"] = others.unique("phrase", keep="first", maintain_order=True).to_dicts()
        story["more"] = story["others"][OTHERS_SHOWN:]
        del story["others"][OTHERS_SHOWN:]
    shown_phrases = [story["phrase"] for story in page]
    return {
        "page": page,
        "chart": {"axis": axis(index, window), "stories": charted.to_dicts()},
        **build_keep_context(request, chronology.corpus, shown_phrases),
    }
