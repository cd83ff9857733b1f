"""What a concordance's URL asks for, and the hits that answer it."""

from collections import defaultdict
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from analysis.messages import InputError
from analysis.results import concordance, dispersion
from analysis.results.commentary import LAYERS, HitCount, count_hits, select_layer_hits
from analysis.results.concordance import CONTEXT, ORDERS, Hits
from analysis.results.metadata import field_of, resolve_values
from analysis.results.neighbours import collocate_hits
from analysis.results.places import places
from webapp.accounts.models import User
from webapp.concordance import spans
from webapp.corpora.reigns import reign_text
from webapp.pages.translation import field_label
from webapp.runs.models import Run

MAX_CONTEXT = 500
MAX_TOGETHER = 60


class Parameters(forms.Form):
    q = forms.CharField(required=False)
    also = forms.CharField(required=False)
    wild = forms.BooleanField(required=False)
    word = forms.IntegerField(required=False)
    near = forms.IntegerField(required=False)
    match = forms.ChoiceField(required=False, choices=[("string", "")])
    span = forms.RegexField(spans.PATTERN, required=False)
    other_field = forms.CharField(required=False, strip=False)
    other_than = forms.CharField(required=False, strip=False)
    layer = forms.ChoiceField(required=False, choices=[(layer, "") for layer in LAYERS])
    period = forms.IntegerField(required=False, min_value=0)
    to = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)
    sort = forms.ChoiceField(required=False, choices=[(order, "") for order in ORDERS])
    context = forms.IntegerField(required=False, min_value=0, max_value=MAX_CONTEXT)
    limit = forms.IntegerField(required=False, min_value=1, max_value=100)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["from"] = self.fields["to"]


class Filter(NamedTuple):
    """`without` is the query string that drops it."""

    label: str
    without: str


class Query:
    """Raises InputError for an address that cannot be answered exactly."""

    def __init__(self, run: Run, user: User, parameters: QueryDict) -> None:
        form = Parameters(parameters)
        if not form.is_valid():
            raise _unusable(next(iter(form.errors)))
        self._user = user
        self.run, self.parameters, self.asked = run.result, parameters, form.cleaned_data
        self.word, self.near = (self._row(name, self.asked[name]) for name in ("word", "near"))
        together = list(dict.fromkeys(parameters.getlist("with")))
        if len(together) > MAX_TOGETHER or not all(x.isdecimal() and len(x) < 10 for x in together):
            raise _unusable("with")
        self.together = [row for each in together if (row := self._row("with", int(each)))]
        self.span = self.asked["span"] or "paragraph"
        self.order = self.asked["sort"] or "text"
        usual = CONTEXT if self.run.settings.units == "characters" else 2 * CONTEXT
        self.context = usual if self.asked["context"] is None else self.asked["context"]
        fields = parameters.getlist("field")
        # A field that is not repeated takes all the remaining values.
        named = chain(fields, repeat(fields[-1])) if fields else ()
        self.pairs = list(zip(named, parameters.getlist("value"), strict=False))

    @property
    def terms(self) -> list[str]:
        """What is sought, as text. Empty if nothing is."""
        rows = [self.word] if self.word else self.together
        texts = [row["word"] for row in rows] or [self.asked["q"]]
        return [text for text in (*texts, self.asked["also"]) if text]

    @cached_property
    def searches(self) -> list[Hits]:
        """The hits of each term."""
        run, asked = self.run, self.asked
        if self.word and self.near:
            found = [collocate_hits(run, self.near["id"], self.word["id"])]
        elif self.word and asked["match"]:
            found = [concordance.occurrences_of(run, self.word["id"])]
        else:
            rows = [self.word] if self.word else self.together
            found = [concordance.tokens_of(run, row["id"]) for row in rows]
        texts = self.terms[len(found) :] if self.terms else [""]
        return found + [concordance.search(run, text, wildcards=asked["wild"]) for text in texts]

    @property
    def finds_passages(self) -> bool:
        return len(self.terms) > 1 or bool(self.together)

    @cached_property
    def hits(self) -> Hits:
        """In the order of the text."""
        hits = self.searches[0]
        if self.finds_passages:
            hits = concordance.together(self.searches, passages=spans.starts(self.run, self.span))
        where = defaultdict(list)
        for field, value in self.pairs:
            where[field].append(value)
        hits = hits.where(where)
        if field := self.asked["other_field"]:
            excluded = ["", *resolve_values(self.run, field, [self.asked["other_than"]])]
            hits = hits[~field_of(self.run, field).is_in(excluded).to_numpy()[hits.documents]]
        if self.asked["from"] is not None:
            hits = hits[hits.offsets >= self.asked["from"]]
        if self.asked["to"] is not None:
            hits = hits[hits.offsets < self.asked["to"]]
        if self.asked["period"] is not None:
            hits = hits[self._periods.parts_of(hits) == self.asked["period"]]
        return select_layer_hits(hits, self.asked["layer"]) if self.asked["layer"] else hits

    @cached_property
    def count(self) -> HitCount:
        return count_hits(self.hits)

    @property
    def unit(self) -> str:
        """What `hits` are: passages, tokens or occurrences."""
        if self.finds_passages:
            return "passages"
        return "tokens" if self.word and (self.near or not self.asked["match"]) else "occurrences"

    @property
    def commentary_link(self) -> str:
        """The link to those of the hits that are in notes, or "" if they all are."""
        if self.count.in_commentary == self.count.total:
            return ""
        return f"?{self.changed(self.pairs, 'layer')}&layer=commentary"

    def sorted_hits(self, ranks: range | None = None) -> Hits:
        return self.hits.sorted(self.order, ranks)

    @property
    def filters(self) -> list[Filter]:
        found = [
            Filter(
                f"{field_label(field)}: {value or '—'}",
                self.changed(self.pairs[:n] + self.pairs[n + 1 :]),
            )
            for n, (field, value) in enumerate(self.pairs)
        ]
        if self.asked["other_field"]:
            named = self.asked | {"other_field": field_label(self.asked["other_field"])}
            label = _("%(other_field)s: other than %(other_than)s") % named
            found.append(Filter(label, self.changed(self.pairs, "other_field", "other_than")))
        if (self.asked["from"], self.asked["to"]) != (None, None):
            ends = [self.asked["from"] or 0, (self.asked["to"] or len(self.run.codes)) - 1]
            offsets = np.clip(ends, 0, len(self.run.codes) - 1)
            first, last = places(self.run, offsets)["citation"]
            label = _("From %(first)s to %(last)s") % {"first": first, "last": last}
            found.append(Filter(label, self.changed(self.pairs, "from", "to")))
        if self.asked["period"] is not None:
            label = self._periods.labels[self.asked["period"]]
            found.append(Filter(label, self.changed(self.pairs, "period")))
        if self.asked["layer"]:
            label = _("commentary") if self.asked["layer"] == "commentary" else _("main text")
            found.append(Filter(label, self.changed(self.pairs, "layer")))
        return found

    def changed(self, pairs: list[tuple[str, str]], *dropped: str) -> str:
        """The query string of the first page, with these fields and values, less some names."""
        parameters = self.parameters.copy()
        parameters.setlist("field", [field for field, _value in pairs])
        parameters.setlist("value", [value for _field, value in pairs])
        for name in ("page", *dropped):
            parameters.pop(name, None)
        return parameters.urlencode()

    @cached_property
    def times(self) -> dispersion.Division | None:
        return dispersion.over_time(self.run, reign_text(self._user))

    @property
    def _periods(self) -> dispersion.Division:
        times = self.times
        if times is None or self.asked["period"] >= len(times.labels):
            raise _unusable("period")
        return times

    def _row(self, name: str, word: int | None) -> dict[str, Any] | None:
        if word is None:
            return None
        if not 0 <= word < self.run.dictionary.height:
            raise _unusable(name)
        return self.run.dictionary.row(word, named=True)


def _unusable(name: str) -> InputError:
    return InputError("This run has nothing for the “{name}” in this address.", name=name)
