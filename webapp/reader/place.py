"""What a reader's URL asks for."""

from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from analysis.discovery.settings import RANGES

if TYPE_CHECKING:
    from analysis import results
    from analysis.results.commentary import HitCount


class Highlight(NamedTuple):
    """A span of the searchable text, and a word whose tokens are to stand out."""

    span: range = range(0)
    word: int | None = None


class Occurrence(NamedTuple):
    """One token of a word, or one hit of a search, with the queries for its neighbours."""

    word: str
    number: int
    hit_count: "HitCount"
    previous: str = ""
    next: str = ""


class Place(NamedTuple):
    offset: int
    highlight: Highlight
    occurrence: Occurrence | None = None


class Query(forms.Form):
    """`at` and `to` count code points into the run's searchable text, or into `document`."""

    page = forms.IntegerField(min_value=1)
    document = forms.IntegerField(min_value=0)
    at = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    to = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    word = forms.IntegerField(min_value=0, max_value=2**31 - 1)
    threshold = forms.FloatField(min_value=RANGES["threshold"][0], max_value=RANGES["threshold"][1])
    q = forms.CharField(max_length=100)
    hit = forms.IntegerField(min_value=1)
    sentence = forms.BooleanField()
    notes = forms.ChoiceField(choices=[("hidden", "hidden")])
    kinds = forms.ChoiceField(choices=[("hidden", "hidden")])
    layout = forms.ChoiceField(choices=[("vertical", "vertical")])


def asked_for(parameters: QueryDict) -> dict[str, Any]:
    """Those of the parameters that are given and make sense."""
    query = Query(parameters)
    query.is_valid()
    return query.cleaned_data


def locate(run: "results.Run", asked: dict[str, Any]) -> Place:
    from analysis.results.searchable import printed_at

    at, to = asked.get("at", 0), asked.get("to", 0)
    if asked.get("document", run.documents.height) < run.documents.height:
        start = run.documents["start"][asked["document"]]
        at, to = start + at, start + to
    if "q" in asked:
        return _hit(run, asked["q"], asked.get("hit"), at)
    if "word" in asked and (token := _token(run, asked["word"], at)):
        return token
    return Place(printed_at(run, at), Highlight(range(at, to)))


def _token(run: "results.Run", word: int, at: int) -> Place | None:
    """The word's first token from `at` on, or else its last."""
    from analysis.results.commentary import count_hits
    from analysis.results.concordance import tokens_of

    hits = tokens_of(run, word)
    starts = hits.starts
    if not len(starts):
        return None
    index = min(int(starts.searchsorted(at)), len(starts) - 1)
    occurrence = Occurrence(
        word=run.dictionary["word"][word],
        number=index + 1,
        hit_count=count_hits(hits),
        previous=f"word={word}&at={starts[index - 1]}" if index else "",
        next=f"word={word}&at={starts[index + 1]}" if index + 1 < len(starts) else "",
    )
    span = range(starts[index], hits.ends[index])
    return Place(span.start, Highlight(span, word), occurrence)


def _hit(run: "results.Run", text: str, number: int | None, at: int) -> Place:
    """That hit of a search, or without a number the first from `at` on."""
    from analysis.results.commentary import count_hits
    from analysis.results.concordance import search

    hits = search(run, text)
    if not (total := len(hits)):
        return Place(min(at, len(run.codes)), Highlight(), Occurrence(text, 0, count_hits(hits)))
    number = min(number or int((hits.offsets >= at).argmax()) + 1, total)
    earlier, later = (
        urlencode({"q": text, "hit": other}) if 0 < other <= total else ""
        for other in (number - 1, number + 1)
    )
    span = range(hits.starts[number - 1], hits.ends[number - 1])
    occurrence = Occurrence(text, number, count_hits(hits), earlier, later)
    return Place(int(hits.offsets[number - 1]), Highlight(span), occurrence)
