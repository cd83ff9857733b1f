from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.sharing.models import Share
from webapp.wordlists.forms import explained

ROLE_HELP = {
    Share.Role.READER: _("Reads, searches and downloads. A reader’s own runs stay private."),
    Share.Role.EDITOR: _("Also changes texts, metadata, lists and runs, for everyone."),
}


class PeopleForm(forms.Form):
    names = forms.CharField(
        label=_("User names"), help_text=_("One or several, separated by spaces or commas.")
    )
    role = forms.ChoiceField(
        label=_("What may they do?"),
        widget=forms.RadioSelect,
        initial=Share.Role.READER,
        choices=lambda: [(role, explained(role.label, text)) for role, text in ROLE_HELP.items()],
    )

    def __init__(self, corpus: Corpus, *args: Any) -> None:
        super().__init__(*args)
        self.corpus = corpus

    def clean_names(self) -> list[User]:
        typed = self.cleaned_data["names"].translate(str.maketrans(",;，、；", "     "))
        found = {name: User.named(name) for name in typed.split()}
        if unknown := [name for name, user in found.items() if not (user and user.is_active)]:
            text = _("There is no such account: %(names)s")
            raise forms.ValidationError(text, params={"names": ", ".join(unknown)})
        return [user for user in found.values() if user and user != self.corpus.owner]
