import re
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from analysis.messages import InputError
from webapp.accounts.models import User
from webapp.pages.translation import field_label, translated
from webapp.trends.kept_phrases import list_known_lists

if TYPE_CHECKING:
    from analysis.trends import GramIndex

MAX_STRINGS = 12
BINS = {
    "hour": _("hours"),
    "day": _("days"),
    "month": _("months"),
    "year": _("years"),
    "order": _("documents in their order"),
}


class DatingForm(forms.Form):
    """Its cleaned data are arguments of `analysis.trends.index`; None is automatic."""

    field = forms.TypedChoiceField(
        label=_("The dates are in"),
        required=False,
        empty_value=None,
        help_text=_("Such as 2011-08-04, 2011年8月4日, 1080, 221 BC or 元豐三年."),
    )
    unit = forms.TypedChoiceField(
        label=_("Count by"),
        required=False,
        empty_value=None,
        choices=[("", _("whatever suits the dates")), *BINS.items()],
    )
    day_first = forms.TypedChoiceField(
        label=_("4/8/2011 is"),
        required=False,
        empty_value=None,
        coerce=lambda value: value == "True",
        choices=[
            ("", _("to be told from the other dates")),
            (True, _("4 August")),
            (False, _("April 8")),
        ],
    )

    def __init__(self, names: list[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [
            ("", _("wherever they are found")),
            *((name, field_label(name)) for name in names),
        ]
        self.fields["field"].choices = choices  # type: ignore[attr-defined]


class ReignsForm(forms.Form):
    text = forms.CharField(
        label=_("Your own periods"),
        required=False,
        max_length=200_000,
        widget=forms.Textarea(
            {"rows": 8, "spellcheck": "false", "placeholder": "光武 1897 1907 大韓"}
        ),
        help_text=_(
            "A line gives a name, its first year, its last year and perhaps the state. A name that"
            " you give here takes the place of every period of that name below."
        ),
    )

    def clean_text(self) -> str:
        from analysis.corpus.dates import Reigns

        text = self.cleaned_data["text"].replace("\r\n", "\n")
        try:
            Reigns.parse(text)
        except InputError as error:
            raise forms.ValidationError(translated(error.message)) from error
        return text


class KeepForm(forms.Form):
    """The list that Keep adds to. An empty `word_list` is the corpus's default list."""

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["word_list"] = forms.ModelChoiceField(list_known_lists(user), required=False)


def strings_in(query: str, index: "GramIndex") -> list[str]:
    """Commas part strings, and so do spaces in a text that has none."""
    separators = r"[,，、;；]" if index.units == "words" else r"[,，、;；]|(?<![!-~])\s|\s(?![!-~])"
    strings = list(dict.fromkeys(filter(None, map(str.strip, re.split(separators, query)))))
    if len(strings) > MAX_STRINGS:
        raise InputError("A chart can follow at most {most} strings.", most=MAX_STRINGS)
    return strings
