"""The form that starts a run."""

import json
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import BadRequest
from django.db.models import Model, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from analysis.discovery.settings import CHOICES, RANGES, Settings
from webapp.accounts.models import User
from webapp.accounts.stale import Guarded
from webapp.corpora.forms import EncodingField
from webapp.corpora.models import Corpus
from webapp.runs import wording
from webapp.runs.models import Run
from webapp.runs.starting import start_run
from webapp.runs.training import Training, read_training
from webapp.wordlists.forms import explained
from webapp.wordlists.models import WordList

ADVANCED = ("style", "units", "max_length", "min_count", "selection", "segmentation", "threshold")


class Sources(forms.ModelMultipleChoiceField):
    """Corpora or lists to tick, each with its size."""

    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Model) -> str:
        if isinstance(obj, WordList):
            size = ngettext("%(count)s word", "%(count)s words", obj.size)
            return explained(obj, size % {"count": intcomma(obj.size)})
        assert isinstance(obj, Corpus)
        size = ngettext(
            "%(characters)s characters in %(count)s document",
            "%(characters)s characters in %(count)s documents",
            obj.document_count,
        )
        counts = {
            "characters": intcomma(obj.character_count),
            "count": intcomma(obj.document_count),
        }
        return explained(obj, size % counts)


class SubsetField(forms.Field):
    """Ticked values of metadata, each a JSON pair of field and value."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> dict[str, list[str]]:
        where: dict[str, list[str]] = {}
        try:
            for field, cell in map(json.loads, value or ()):
                where.setdefault(str(field), []).append(str(cell))
        except (TypeError, ValueError) as error:
            raise BadRequest from error  # Only a page's own checkboxes write these.
        return where


def subset_value(field: str, value: str) -> str:
    return json.dumps([field, value], ensure_ascii=False)


def setting_field(name: str) -> forms.Field:
    label, help_text = wording.SETTINGS[name]
    common: dict[str, Any] = {"label": label, "help_text": help_text, "required": False}
    common["initial"] = getattr(Settings, name)
    if name in CHOICES:
        options = wording.OPTIONS[name]
        choices = [(key, explained(*options[key])) for key in options if key in CHOICES[name]]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **common)
    low, high = RANGES[name]
    if isinstance(low, int):
        return forms.IntegerField(min_value=low, max_value=int(high), **common)
    return forms.FloatField(min_value=low, max_value=high, **common)


class RunForm(forms.Form):
    """A setting that is left empty takes its default."""

    name = forms.CharField(
        label=_("Name of the run"),
        max_length=200,
        required=False,
        help_text=_("Optional. Left empty, it is named after its texts."),
    )
    # Ticked on a corpus's page. One field holds them all, since there may be thousands.
    documents = forms.RegexField(r"^\d{1,18}( \d{1,18})*$", required=False)
    where = SubsetField(required=False)
    training = forms.FileField(
        label=_("A text that is already segmented"),
        required=False,
        help_text=_(
            "Optional. The run learns from its words. Put spaces between them, with or without "
            "tags such as /nr, or use CoNLL-U."
        ),
    )
    encoding = EncodingField()
    uncorrected = forms.BooleanField(
        label=_("Ignore the boundaries corrected in earlier runs of these texts"), required=False
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.fields["corpora"] = Sources(
            Corpus.objects.visible_to(user).filter(document_count__gt=0),
            label=_("Corpora"),
            help_text=_("Tick several to compare their vocabularies."),
            error_messages={"required": _("Tick at least one corpus.")},
        )
        lists = WordList.objects.visible_to(user)
        for role, label in (
            (WordList.Role.KNOWN, _("Known words, to keep whole")),
            (WordList.Role.FORBIDDEN, _("Forbidden words, to cut")),
            (WordList.Role.HIDDEN, _("Hidden words, to leave out of analyses")),
        ):
            self.fields[role.value] = Sources(lists.filter(role=role), label=label, required=False)
        runs = Run.objects.visible_to(user)
        self.fields["training_of"] = forms.ModelChoiceField(runs, required=False)
        self.fields |= {name: setting_field(name) for name in wording.SETTINGS}

    @property
    def advanced(self) -> list[forms.BoundField]:
        return [self[name] for name in ADVANCED]

    @property
    def shows_advanced(self) -> bool:
        """A setting that is not the default is never out of sight."""
        return any(
            field.errors or str(field.value() or "") not in ("", str(field.field.initial))
            for field in self.advanced
        )

    def start(self) -> Run:
        """Raises InputError."""
        chosen = self.cleaned_data
        subset = {"ids": [int(n) for n in chosen["documents"].split()], "where": chosen["where"]}
        return start_run(
            self.user,
            list(chosen["corpora"].order_by("pk")),
            name=chosen["name"],
            subset={key: value for key, value in subset.items() if value},
            word_lists=[*chosen["known"], *chosen["forbidden"], *chosen["hidden"]],
            training=self._training(),
            corrected=not chosen["uncorrected"],
            **{name: chosen[name] for name in wording.SETTINGS if chosen[name]},
        )

    def _training(self) -> Training | None:
        from webapp.runs import inputs

        if file := self.cleaned_data["training"]:
            return read_training(file, self.cleaned_data["encoding"])
        if (earlier := self.cleaned_data["training_of"]) and earlier.sources["training"]:
            return Training(earlier.sources["training"]["name"], inputs.training(earlier))
        return None


def choices_of(run: Run) -> dict[str, Any]:
    """The initial values of a form that would start this run again."""
    lists = list(run.word_lists.values_list("pk", flat=True))
    where = run.subset.get("where", {})
    return run.settings | {
        "corpora": list(run.corpora.values_list("pk", flat=True)),
        "documents": " ".join(map(str, run.subset.get("ids", ()))),
        "where": [subset_value(field, value) for field in where for value in where[field]],
        "known": lists,
        "forbidden": lists,
        "hidden": list(run.hidden_lists.values_list("pk", flat=True)),
        "training_of": run.pk,
    }


class RenameForm(Guarded, forms.ModelForm):
    class Meta:
        model = Run
        fields = ["name"]


class HiddenListsForm(forms.Form):
    """Offers the lists that `user` can see, and those that others have chosen for the run."""

    def __init__(self, run: Run, user: User, *args: Any) -> None:
        from webapp.runs.exclusions import get_hidden_lists

        super().__init__(*args)
        self.run = run
        chosen_ids = [word_list.pk for word_list in get_hidden_lists(run)]
        is_offered = Q(pk__in=WordList.objects.visible_to(user).values("pk")) | Q(pk__in=chosen_ids)
        lists = WordList.objects.filter(is_offered, role=WordList.Role.HIDDEN)
        self.lists = lists.exclude(scope=run.scope_id)
        self.fields["hidden"] = Sources(
            self.lists,
            label=_("Hidden words, to leave out of analyses"),
            initial=chosen_ids,
            required=False,
        )

    def save(self) -> None:
        self.run.hidden_lists.set(self.cleaned_data["hidden"])
