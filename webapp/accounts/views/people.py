"""The administrator's list of accounts."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analysis.messages import InputError
from webapp.accounts import managing
from webapp.accounts.forms import InvitationForm
from webapp.accounts.middleware import Request
from webapp.accounts.models import User
from webapp.pages.translation import translated

INVITED_KEY = "invited_user_ids"
ACTIONS = {
    "deactivate": {"is_active": False},
    "activate": {"is_active": True},
    "promote": {"is_superuser": True},
    "demote": {"is_superuser": False},
}


@never_cache
def index(request: Request) -> HttpResponse:
    _check_administrator(request)
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        names = filter(str.strip, form.cleaned_data["names"].splitlines())
        role = form.cleaned_data["administrator"]
        try:
            with transaction.atomic():
                invited = [managing.create(name, administrator=role) for name in names]
            return _show_links(request, invited)
        except InputError as error:
            form.add_error("names", translated(error.message))
    # The links stay through a reload or a change of language, until each has been used.
    user_ids = request.session.get(INVITED_KEY, [])
    invited_users = User.objects.filter(pk__in=user_ids, is_active=True).order_by("pk")
    context = {
        "form": form,
        "people": User.objects.order_by("-is_active", "username"),
        "links": [
            (user, request.build_absolute_uri(managing.password_path(user)))
            for user in invited_users
            if not user.has_usable_password()
        ],
    }
    return render(request, "accounts/people.html", context)


@require_POST
@never_cache
def change(request: Request, user_id: int) -> HttpResponse:
    """Never one's own account, so that an administrator always remains."""
    _check_administrator(request)
    user = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=user_id)
    action = request.POST.get("action", "")
    if action == "reset":
        managing.reset(user)
        return _show_links(request, [user])
    User.objects.filter(pk=user.pk).update(**ACTIONS.get(action, {}))
    return redirect("accounts:people")


def _check_administrator(request: Request) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied


def _show_links(request: Request, users: list[User]) -> HttpResponse:
    request.session[INVITED_KEY] = [user.pk for user in users]
    return redirect("accounts:people")
