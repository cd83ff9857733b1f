from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analysis.context import settings as defaults
from webapp.accounts.models import User
from webapp.explore.forms.base import SUGGESTED, ExplorationForm, number, ticks
from webapp.explore.models import Pipeline
from webapp.pages.translation import field_label
from webapp.runs.models import Run


class MapForm(ExplorationForm):
    pipeline = Pipeline.MAP

    source = forms.ChoiceField(label=_("Which words?"), initial="top", widget=forms.RadioSelect)
    kinds = ticks(_("Kinds"))
    suggested = forms.BooleanField(label=SUGGESTED, required=False)
    lists = ticks(_("Word lists"))
    field = forms.ChoiceField(label=_("Group the documents by"), required=False)
    own_only = forms.BooleanField(
        label=_("Leave out the words that are at the top of several groups"), required=False
    )
    top = number(
        "mapped words",
        defaults.MAPPED_WORDS,
        _("Number of words"),
        _("The most significant are taken: in all, or from each group."),
    )
    size = number(
        "embedded words",
        defaults.EMBEDDED_WORDS,
        _("Words to embed"),
        _("The dimensions are learned from these. Other words can still be mapped."),
    )
    dimensions = number("dimensions", defaults.DIMENSIONS, _("Dimensions"))

    def __init__(self, user: User, run: Run, *args: Any, **kwargs: Any) -> None:
        from analysis.context.grouping import grouping_fields

        super().__init__(user, run, *args, **kwargs)
        fields = grouping_fields(run.result)
        self.offer("field", [(field, field_label(field)) for field in fields])
        sources = [
            ("top", _("The top words"), True),
            ("listed", _("The words of some kinds or lists"), self.word_lists),
            ("groups", _("The top words of each author, or other group"), fields),
        ]
        self.offer("source", [(value, label) for value, label, possible in sources if possible])

    def clean(self) -> None:
        if self.cleaned_data.get("source") == "listed":
            self.require_words()

    def select_words(self) -> Sequence[int]:
        from analysis.context.maps.embedding import check_embedded_count
        from analysis.context.maps.layout import check_mapped_count

        check_embedded_count(self.run.result.summary["words"])
        words = self._select_ids()
        check_mapped_count(len(words))
        return words

    def _select_ids(self) -> Sequence[int]:
        from analysis.context.maps import top_words_of_groups

        chosen, run = self.cleaned_data, self.run.result
        if chosen["source"] == "listed":
            return self.select_listed_ids()[: chosen["top"]]
        if chosen["source"] == "groups":
            shared = not chosen["own_only"]
            tops = top_words_of_groups(run, chosen["field"], chosen["top"], shared=shared)
            return self.shown(tops.tolist())
        return self.top_words(chosen["top"])

    def top_words(self, count: int) -> list[int]:
        from analysis.context.vocabulary import top_words

        return self.shown(top_words(self.run.result, count + len(self.hidden)).tolist())[:count]
