"""What an administrator does to accounts, from a page or from the command line."""

from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from analysis.messages import InputError
from webapp.accounts import throttle
from webapp.accounts.models import LOCAL_USERNAME, User


@transaction.atomic
def create(username: str, password: str = "", *, administrator: bool = False) -> User:
    """The first account is an administrator's, and takes over the local user's work."""
    username = User.normalize_username(username.strip())
    try:
        User._meta.get_field("username").clean(username, None)
    except ValidationError as error:
        raise InputError(
            "A user name has up to 150 letters, characters, digits or @ . + - _, and no spaces."
        ) from error
    if username.casefold() == LOCAL_USERNAME or User.named(username):
        raise InputError("The name “{name}” is taken.", name=username)
    heir = User.local()
    user = heir or User()
    user.username, user.is_superuser = username, administrator or bool(heir)
    _set_password(user, password)
    return user


@transaction.atomic
def reset(user: User, password: str = "") -> None:
    """Ends the old password, sessions, links and tokens: any of them may be in the wrong hands."""
    _set_password(user, password)
    user.tokens.all().delete()
    throttle.forgive(user.username)


def password_path(user: User) -> str:
    """Where the user chooses a password. It works once, and for PASSWORD_RESET_TIMEOUT."""
    key = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:welcome", args=[key, default_token_generator.make_token(user)])


def _set_password(user: User, password: str) -> None:
    if password:
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise InputError("{reason}", reason=" ".join(error.messages)) from error
    user.set_password(password or None)
    user.save()
