"""Users, and the one rule of access to what they own."""

import hashlib
import secrets
from typing import Any, Self, TypeVar

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import models
from django.utils import timezone

LOCAL_USERNAME = "local"
VISITOR_ID = 0

Model = TypeVar("Model", bound=models.Model, covariant=True)


class User(AbstractUser):
    """`is_superuser` marks an administrator, who manages accounts but sees nobody's work."""

    visited_run: int | None = None

    @classmethod
    def local(cls) -> "User | None":
        """The one person at this computer, or None once anybody has an account."""
        match list(cls.objects.all()[:2]):
            case []:
                defaults = {"password": make_password(None)}
                return cls.objects.get_or_create(username=LOCAL_USERNAME, defaults=defaults)[0]
            case [user] if user.is_local:
                return user
        return None

    @classmethod
    def named(cls, typed: str) -> "User | None":
        """Letter case does not matter, since telephones capitalise what is typed."""
        return cls.objects.filter(username__iexact=cls.normalize_username(typed.strip())).first()

    @classmethod
    def visitor(cls, run_id: int) -> "User":
        """Somebody who came by a run's public link. He has no row, and so can own nothing."""
        visitor = cls(pk=VISITOR_ID)
        visitor.visited_run = run_id
        return visitor

    @property
    def is_local(self) -> bool:
        return self.username == LOCAL_USERNAME and not self.has_usable_password()

    @property
    def is_visitor(self) -> bool:
        return self.pk == VISITOR_ID


class FailedLogin(models.Model):
    username = models.CharField(max_length=150)
    address = models.CharField(max_length=100)
    time = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.username} from {self.address}"


class Submission(models.Model):
    """A user's latest form submission, by which a repeat of it is recognised."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    time = models.DateTimeField(auto_now=True)
    # Of the redirect that answered it. The status is 0 while it is being handled.
    status = models.PositiveSmallIntegerField(default=0)
    location = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.digest


class Token(models.Model):
    """A key to the API. Only its hash is kept; being random, it needs no slow one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        secret = f"topwords_{secrets.token_hex(24)}"
        cls.objects.create(user=user, name=name, digest=_digest(secret))
        return secret

    @classmethod
    def user_of(cls, secret: str) -> User | None:
        tokens = cls.objects.filter(digest=_digest(secret), user__is_active=True)
        if not (token := tokens.select_related("user").first()):
            return None
        if token.last_used != timezone.localdate():
            tokens.update(last_used=timezone.localdate())
        return token.user


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class OwnedQuerySet(models.QuerySet[Model]):
    """Every view finds its objects through one of these two methods."""

    def visible_to(self, user: User | AnonymousUser) -> Self:
        return self._allowed(user, editing=False)

    def editable_by(self, user: User | AnonymousUser) -> Self:
        return self._allowed(user, editing=True)

    def _allowed(self, user: User | AnonymousUser, *, editing: bool) -> Self:
        from webapp.sharing.rules import allowed  # It imports the models that inherit this.

        if not user.is_authenticated:
            return self.none()
        return self.filter(allowed(self.model, user, editing=editing))


class Owned(models.Model):
    # True for a result that holds something of its owner's own lists, and so is never shared.
    is_personal = False

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.owner_id == VISITOR_ID:
            raise PermissionDenied
        super().save(*args, **kwargs)
