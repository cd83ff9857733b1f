import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analysis.context import settings as defaults
from webapp.accounts.stale import Guarded
from webapp.explore import tasks
from webapp.explore.forms.base import ExplorationForm, number, ticks
from webapp.explore.forms.counts import CountsField
from webapp.explore.models import Pipeline
from webapp.explore.titles import UNITS


class TopicsForm(ExplorationForm):
    pipeline = Pipeline.TOPICS

    count = number("topics", defaults.TOPICS, _("Number of topics"))
    sweep = forms.BooleanField(
        label=_("Help me to choose: compare several numbers of topics"), required=False
    )
    counts = CountsField(
        label=_("Numbers to compare"),
        initial=list(defaults.SWEEP),
        max_length=200,
        help_text=_("A model is fitted for each, so this takes that much longer."),
    )
    unit = forms.ChoiceField(
        label=_("Passages are"),
        required=False,
        choices=[("", _("chunks, or paragraphs in a short text"))]
        + [(unit, UNITS[unit]) for unit in defaults.TOPIC_UNITS],
    )
    chunk = number(
        "chunk size",
        defaults.CHUNK_WORDS,
        _("Words in a chunk"),
        _("A shorter document, such as a poem, is a chunk of its own."),
    )
    leave_out = forms.CharField(
        label=_("Words to leave out"),
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "之 而 不 以"}),
        help_text=_("Separate them with spaces, commas or lines."),
    )
    lists = ticks(_("Leave out the words of these lists"))
    no_single_units = forms.BooleanField(
        label=_("Leave out all words of one character"),
        required=False,
        help_text=_("In long prose, this clears away 之 and 也 and brings out names and terms."),
    )
    engine = forms.ChoiceField(
        label=_("Engine"),
        initial=defaults.ENGINES[0],
        choices=[(engine, engine) for engine in defaults.ENGINES],
        help_text=_("The first is built in, and is the quickest."),
    )
    seed = number("seed", 0, _("Seed"), _("The same seed gives the same topics."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        from analysis.context.topics import is_long_prose

        super().__init__(*args, **kwargs)
        self.fields["no_single_units"].initial = is_long_prose(self.run.result)

    def clean(self) -> None:
        self.reset_field("count" if self.cleaned_data.get("sweep") else "counts")
        if self.cleaned_data.get("unit") not in ("", "chunk"):
            self.reset_field("chunk")

    def select_words(self) -> Sequence[int]:
        from analysis.context.topics.model import check_enough
        from analysis.context.vocabulary import listed_words

        typed = self.cleaned_data["leave_out"]
        words, phrases = re.split(r"[\s,，、;；]+", typed), re.split(r"\s*[\n,]\s*", typed)
        named = listed_words(self.run.result, words + phrases).tolist()
        excluded = sorted({*self.select_listed_ids(), *named, *self.hidden})
        chosen = self.cleaned_data
        bags = tasks.build_bags(self.run, chosen, excluded)
        check_enough(bags, chosen["counts"][0] if chosen["sweep"] else chosen["count"])
        return excluded


class TopicNameForm(Guarded, forms.Form):
    name = forms.CharField(
        label=_("Name of this topic"),
        required=False,
        max_length=60,
        widget=forms.TextInput(
            {"placeholder": _("Name this topic"), "aria-label": _("Name of this topic")}
        ),
    )

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())
