from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from analysis.context import settings as defaults
from analysis.messages import format_truncated_list
from webapp.accounts.models import User
from webapp.explore.forms.base import SUGGESTED, ExplorationForm, number, ticks
from webapp.explore.models import Pipeline
from webapp.explore.titles import UNITS
from webapp.runs.models import Run
from webapp.wordlists import kinds
from webapp.wordlists.models import Entry


class ThemesForm(ExplorationForm):
    pipeline = Pipeline.THEMES

    kinds = ticks(_("Kinds"))
    suggested = forms.BooleanField(label=SUGGESTED, required=False)
    lists = ticks(_("Word lists"))
    unit = forms.ChoiceField(
        label=_("Words are together when they share one of the"),
        initial=defaults.BASKET_UNITS[0],
        choices=[(unit, UNITS[unit]) for unit in defaults.BASKET_UNITS],
    )
    window = number("window", defaults.WINDOW_CHARACTERS, _("Characters in a window"))
    min_count = number(
        "min-count",
        defaults.MIN_BASKETS,
        _("Fewest passages"),
        _("Words must be together at least this often."),
    )
    min_confidence = forms.FloatField(
        label=_("Lowest confidence of a rule"),
        initial=defaults.MIN_CONFIDENCE,
        min_value=defaults.RANGES["min-confidence"][0],
        max_value=defaults.RANGES["min-confidence"][1],
    )

    def __init__(self, user: User, run: Run, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, run, *args, **kwargs)
        self.initial.setdefault("kinds", [kind for kind in kinds.in_use(user) if kind != "date"])

    def clean(self) -> None:
        self.require_words()
        if self.cleaned_data.get("unit") != "window":
            self.reset_field("window")

    def select_words(self) -> Sequence[str]:
        from analysis.context.themes.baskets import baskets_of, check_enough

        chosen = self.cleaned_data
        baskets = baskets_of(self.run.result, self._list_items(), chosen["unit"], chosen["window"])
        check_enough(baskets, chosen["min_count"])
        if absent := baskets.mentions.absent:
            text = _("Listed words that the text lacks (%(count)s): %(words)s")
            values = {"count": intcomma(len(absent)), "words": format_truncated_list(absent)}
            self.warnings.append(text % values)
        return baskets.mentions.items["word"].to_list()

    def _list_items(self) -> list[str]:
        """The chosen words of the run, and the chosen entries that are no word of it."""
        from webapp.explore.colouring import known_kinds
        from webapp.runs import word_kinds
        from webapp.runs.list_matches import match_lists

        chosen, lists = self.cleaned_data, self.get_chosen_lists()
        given = known_kinds(self.run, self.user, chosen["suggested"])
        kind_lists = word_kinds.get_kind_lists(self.run, self.user) if chosen["kinds"] else []
        ids = [
            *match_lists(self.run, lists)["id"],
            *given["id"].filter(given["kind"].is_in(chosen["kinds"])),
        ]
        words = self.run.result.dictionary["word"].gather(self.shown(ids)).to_list()
        matched = set(match_lists(self.run, [*lists, *kind_lists])["word"])
        is_chosen = Q(word_list__in=lists) | Q(word_list__in=kind_lists, kind__in=chosen["kinds"])
        entries = Entry.objects.filter(is_chosen).order_by("pk").values_list("word", flat=True)
        return words + [entry for entry in entries if entry not in matched]
