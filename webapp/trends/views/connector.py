"""From a root to its phrases, with the chain of trigrams that holds one together."""

from django.http import HttpResponse

from webapp.accounts.middleware import Request
from webapp.files.downloads import csv_response
from webapp.trends.axis import axis
from webapp.trends.kept_phrases import build_keep_context
from webapp.trends.views.explorer import lines, suggestions
from webapp.trends.views.page import Asked, Context, trends_page


@trends_page("trends/connect.html")
def connect(request: Request, asked: Asked) -> Context | HttpResponse:
    from analysis import trends

    chronology, index, window, wants_csv = asked
    root = request.GET.get("root", "").strip()
    if not root:
        return {"suggestions": suggestions(asked, "root")}
    phrases = trends.connect(index, root, window=window, vector=request.GET.get("vector") or None)
    simplify = index.lookup.simplify
    requested = simplify(request.GET.get("phrase", ""))
    shown = next((p for p in phrases if simplify(p.text) == requested), phrases[0])
    strings = list(dict.fromkeys([shown.text, *trends.chain(index, shown)]))
    table = trends.series(index, strings, window)
    if wants_csv:
        return csv_response(table, f"{chronology.corpus.name} - {shown.text}")
    time_axis = axis(index, window)
    chart_lines = lines(table, "count", time_axis["labels"])
    return {
        "phrases": phrases,
        "shown": shown,
        "chart": {"axis": time_axis, "lines": chart_lines, "chain": True},
        **build_keep_context(request, chronology.corpus, (phrase.text for phrase in phrases)),
    }
