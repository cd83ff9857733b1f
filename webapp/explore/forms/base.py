"""What the forms share. Their fields' names are those of an exploration's settings."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analysis.context import settings as defaults
from analysis.messages import InputError
from webapp.accounts.models import User
from webapp.explore import tasks
from webapp.explore.models import Exploration, Pipeline
from webapp.pages.translation import translated
from webapp.runs.models import Run
from webapp.wordlists import kinds
from webapp.wordlists.models import WordList

SUGGESTED = _("Also the words for which one of these kinds is only suggested")


def number(limits: str, initial: int, label: Any, help_text: Any = "") -> forms.IntegerField:
    low, high = defaults.RANGES[limits]
    return forms.IntegerField(
        label=label, help_text=help_text, initial=initial, min_value=low, max_value=high
    )


def ticks(label: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, required=False, widget=forms.CheckboxSelectMultiple
    )


class ExplorationForm(forms.Form):
    """Words can be chosen by `kinds` and by `lists`."""

    pipeline: Pipeline

    def __init__(self, user: User, run: Run, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user, self.run = user, run
        self.warnings: list[str] = []
        self.word_lists = {str(each.pk): each for each in WordList.objects.visible_to(user)}
        self.offer("kinds", [(kind, kinds.label(kind)) for kind in kinds.in_use(user)])
        self.offer("lists", [(pk, each.name) for pk, each in self.word_lists.items()])

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        return {name: field.initial for name, field in cls.base_fields.items()}

    def offer(self, name: str, choices: Iterable[tuple[str, Any]]) -> None:
        if isinstance(field := self.fields.get(name), forms.ChoiceField):
            field.choices = list(choices)

    def full_clean(self) -> None:
        """Also raises in the form what the job would, so that no job starts only to fail."""
        super().full_clean()
        if self.is_bound and not self.errors:
            try:
                self.selected_words = self.select_words()
            except InputError as error:
                self.add_error(None, translated(error.message))

    def reset_field(self, name: str) -> None:
        """Discards the error of a field that the other choices make irrelevant, and so hide."""
        if self.errors.pop(name, None):
            self.cleaned_data[name] = self.fields[name].initial

    def start(self) -> Exploration:
        words = self.selected_words
        return tasks.start(self.user, self.run, self.pipeline, self.cleaned_data, words)

    def select_words(self) -> Sequence[int] | Sequence[str]:
        """The exploration's `words`. Raises InputError if the settings cannot work on this run."""
        raise NotImplementedError

    def get_chosen_lists(self) -> list[WordList]:
        return [self.word_lists[pk] for pk in self.cleaned_data["lists"]]

    def select_listed_ids(self) -> list[int]:
        """The words of the segmented text that the chosen lists and kinds name."""
        from analysis.context.vocabulary import in_text
        from webapp.explore.colouring import known_kinds
        from webapp.runs.list_matches import find_listed_ids

        words = find_listed_ids(self.run, self.get_chosen_lists()).to_list()
        if chosen := self.cleaned_data.get("kinds"):
            given = known_kinds(self.run, self.user, self.cleaned_data["suggested"])
            words.extend(given["id"].filter(given["kind"].is_in(chosen)))
        return self.shown(in_text(self.run.result, words).tolist())

    @cached_property
    def hidden(self) -> set[int]:
        from webapp.runs.exclusions import find_excluded_ids

        return set(find_excluded_ids(self.run))

    def shown(self, words: Iterable[int]) -> list[int]:
        return [word for word in words if word not in self.hidden]

    def require_words(self) -> None:
        if not (self.cleaned_data.get("kinds") or self.cleaned_data.get("lists")):
            raise forms.ValidationError(_("Tick at least one kind or word list."))
