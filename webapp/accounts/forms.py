from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.utils.translation import gettext_lazy as _

from webapp.accounts import throttle
from webapp.accounts.models import Token, User


class LoginForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("The name or the password is wrong."),
    }

    def clean_username(self) -> str:
        user = User.named(typed := self.cleaned_data["username"])
        return user.username if user else typed

    def clean(self) -> dict[str, Any]:
        if self.errors or not self.request:
            return self.cleaned_data
        username = self.cleaned_data["username"]
        if not throttle.admit(username, self.request.META.get("REMOTE_ADDR", "")[:100]):
            text = _("There were too many failed attempts. Try again in %(minutes)s minutes.")
            raise forms.ValidationError(text, params={"minutes": throttle.MINUTES})
        cleaned = super().clean()
        throttle.forgive(username)
        return cleaned


class InvitationForm(forms.Form):
    names = forms.CharField(
        label=_("User names"),
        max_length=20_000,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One on each line, without spaces. Each person gets a link to set a password."),
    )
    administrator = forms.BooleanField(label=_("They may manage accounts"), required=False)


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": _("What is the token for?")}
