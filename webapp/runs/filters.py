"""The state of a word table, as its URL holds it."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import User
from webapp.runs.models import Run
from webapp.wordlists import kinds
from webapp.wordlists.models import VERDICTS, WordList

if TYPE_CHECKING:
    import polars as pl

GROUPS = {
    "words": _("Words found"),
    "tentative": _("Tentative words"),
    "single": _("Single characters"),
    "all": _("Everything"),
}
UNREVIEWED = "none"
SORTS = ("rank", "word", "length", "count", "occurrences", "probability", "significance")


def limit(label: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"aria-label": label})
    return forms.IntegerField(label=label, min_value=0, max_value=2**31 - 1, widget=widget)


class WordFilters(forms.Form):
    search = forms.CharField(label=_("Search"), max_length=100)
    group = forms.ChoiceField(label=_("Show"), choices=list(GROUPS.items()))
    min_length = limit(_("Shortest"))
    max_length = limit(_("Longest"))
    min_count = limit(_("Lowest count"))
    max_count = limit(_("Highest count"))
    review = forms.ChoiceField(
        label=_("Decision"),
        choices=[("", _("Any")), (UNREVIEWED, _("none yet")), *VERDICTS.items()],
    )
    no_numbers = forms.BooleanField(label=_("Hide numbers and dates"))
    sort = forms.ChoiceField(
        choices=[(sign + name, name) for name in SORTS for sign in ("", "-")],
        widget=forms.HiddenInput,
    )

    def __init__(self, user: User, data: QueryDict) -> None:
        super().__init__(data)
        self.user = user
        self.lists = WordList.objects.visible_to(user)
        self.kinds = list(dict.fromkeys([*kinds.in_use(user), *kinds.BY_RULE]))
        self.fields["kind"] = forms.ChoiceField(
            label=_("Kind"), choices=[("", _("Any")), *((k, kinds.label(k)) for k in self.kinds)]
        )
        for name, label in (("inside", _("In the list")), ("outside", _("Not in the list"))):
            self.fields[name] = forms.ModelChoiceField(self.lists, label=label, empty_label="—")
        if user.is_visitor:
            del self.fields["review"]
        for field in self.fields.values():
            field.required = False

    @property
    def chosen(self) -> dict[str, Any]:
        """A filter that is not valid is left out, and is among `errors`."""
        self.is_valid()
        given = self.cleaned_data.items()
        return {name: v for name, v in given if v not in (None, "") and v is not False}

    @property
    def is_narrowed(self) -> bool:
        return any(
            name != "sort" and (name, v) != ("group", "words") for name, v in self.chosen.items()
        )

    def select(self, run: Run) -> "pl.DataFrame":
        from analysis.results.word_table import WordQuery, select_words
        from webapp.runs import decisions, exclusions, word_kinds
        from webapp.runs.list_matches import match_lists

        chosen, given = self.chosen, word_kinds.table(run, self.user)
        inside, outside = (
            [match_lists(run, [chosen.pop(name)])] if name in chosen else []
            for name in ("inside", "outside")
        )
        if chosen.pop("no_numbers", False):
            outside.append(given.filter(source="rule"))
        if (verdict := chosen.pop("review", "")) == UNREVIEWED:
            outside += [decisions.table(run), exclusions.match_review_patterns(run)]
        elif verdict == WordList.Role.FORBIDDEN:
            inside.append(exclusions.find_rejected_ids(run).to_frame())
        elif verdict:
            inside.append(decisions.table(run).filter(verdict=verdict))
        query = WordQuery(**chosen)
        return select_words(run.result, query, kinds=given, inside=inside, outside=outside)
