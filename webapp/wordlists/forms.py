from collections.abc import Collection
from typing import Any

from django import forms
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import User
from webapp.accounts.stale import Guarded
from webapp.corpora.forms import EncodingField
from webapp.wordlists import editing, kinds, tasks
from webapp.wordlists.models import MAX_KIND_LENGTH, Entry, WordList

ROLE_HELP = {
    WordList.Role.KNOWN: _(
        "Words that you are sure of. A run that uses the list keeps them whole."
    ),
    WordList.Role.FORBIDDEN: _(
        "Strings that are not words, or patterns such as *曰. A run that uses the list cuts them."
    ),
    WordList.Role.HIDDEN: _(
        "Words, but of no interest. A run for which you choose the list leaves them out of its"
        " analyses."
    ),
    WordList.Role.REFERENCE: _(
        "Only marks and filters the word table, say to show the names that a database lacks."
    ),
}


def explained(label: object, explanation: object) -> str:
    """The label of a radio button or checkbox, with a line of help under it."""
    return render_to_string("wordlists/_explained.html", {"label": label, "help": explanation})


class KindField(forms.CharField):
    """Suggests kinds on a page that has `{% kind_suggestions %}`, and accepts any other."""

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Kind"))
        super().__init__(max_length=MAX_KIND_LENGTH, required=False, **options)
        self.widget.attrs |= {"list": "kinds", "autocomplete": "off"}

    def prepare_value(self, value: str | None) -> str:
        return kinds.label(value or "")

    def to_python(self, value: Any) -> str:
        return kinds.stored(super().to_python(value) or "")


class ListForm(Guarded, forms.ModelForm):
    role = forms.ChoiceField(
        label=_("What is it for?"),
        widget=forms.RadioSelect,
        choices=lambda: [(role, explained(role.label, text)) for role, text in ROLE_HELP.items()],
    )

    class Meta:
        model = WordList
        fields = ["name", "role", "description"]
        widgets = {"description": forms.Textarea({"rows": 2})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Review finds its lists by their roles, and a list of answers must stay a reference.
        if self.instance.scope_id or hasattr(self.instance, "decisions"):
            del self.fields["role"]


class WordsForm(forms.Form):
    """Words to add, typed or in a file."""

    words = forms.CharField(
        label=_("Type or paste words"),
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("One word on each line. Its kind may follow a comma."),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        help_text=_(
            "Plain text with a word on each line, a CSV or Excel sheet, or a jieba dictionary. "
            "Simplified and traditional characters match each other."
        ),
    )
    encoding = EncodingField()
    kind = KindField(
        label=_("Kind of these words"),
        help_text=_("Optional: person, office, place, or a kind of your own."),
    )

    def add_to(self, word_list: WordList, user: User) -> int | None:
        """Counts the new entries, or gives None if a job is to add them. Raises InputError."""
        from analysis.corpus.lists import parse_annotated_list

        words, file, kind, encoding = (
            self.cleaned_data[name] for name in ("words", "file", "kind", "encoding")
        )
        typed = parse_annotated_list(words, str(_("Pasted text")))
        with transaction.atomic():
            added = tasks.add_entries(word_list, typed, kind, user, is_bulk=False)
            from_file = tasks.add_file(word_list, user, file, kind, encoding) if file else 0
        return None if from_file is None else added + from_file


class EntryForm(Guarded, forms.ModelForm):
    kind = KindField()

    class Meta:
        model = Entry
        fields = ["word", "kind", "note"]
        widgets = {"note": forms.Textarea({"rows": 3})}

    def clean_word(self) -> str:
        word = self.cleaned_data["word"]
        if self.instance.word_list.entries.filter(word=word).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("The list has this word already."))
        return word


class SendForm(forms.Form):
    """Where to send words from another page: to one of the user's lists, or to a new one."""

    name = forms.CharField(max_length=200, required=False)
    role = forms.ChoiceField(choices=WordList.Role.choices, required=False)
    kind = KindField()

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        lists = WordList.objects.editable_by(user)
        self.fields["word_list"] = forms.ModelChoiceField(lists, required=False)

    def send(self, words: Collection[str]) -> tuple[WordList, int]:
        choice = self.cleaned_data
        role = WordList.Role(choice["role"] or WordList.Role.KNOWN)
        with transaction.atomic():
            word_list = choice["word_list"] or WordList.objects.create(
                owner=self.user, name=choice["name"] or str(role.label), role=role
            )
            pairs = [(word, choice["kind"]) for word in words]
            return word_list, editing.add(word_list, pairs, by=self.user)
