"""A user's own account: logging in, the password, and tokens for the API."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from webapp.accounts import throttle
from webapp.accounts.forms import LoginForm, TokenForm
from webapp.accounts.middleware import Request
from webapp.accounts.models import Token

# The session holds a new token only until the page after the redirect has shown it.
NEW_TOKEN_KEY = "new_token"


class Login(views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm
    redirect_authenticated_user = True


class Welcome(views.PasswordResetConfirmView):
    """Where an invitation or a reset leads."""

    template_name = "accounts/welcome.html"
    post_reset_login = True
    success_url = reverse_lazy("home")

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        throttle.forgive(form.user.username)
        return super().form_valid(form)


class Password(views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("accounts:account")

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, _("Your password was changed."))
        return super().form_valid(form)


@never_cache
def account(request: Request) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if form.is_valid():
        request.session[NEW_TOKEN_KEY] = Token.issue(request.user, form.cleaned_data["name"])
        return redirect("accounts:account")
    context = {
        "form": form,
        "secret": request.session.pop(NEW_TOKEN_KEY, ""),
        "tokens": request.user.tokens.all(),
        "links": request.user.public_links.select_related("run"),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def revoke_token(request: Request, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token.name})
    return redirect("accounts:account")
