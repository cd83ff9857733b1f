"""Who has been given what. `rules` says what follows from these rows."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import m2m_changed, pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from webapp.corpora.models import Corpus
from webapp.runs.models import Run


class Share(models.Model):
    class Role(models.TextChoices):
        READER = "reader", _("Reader")
        EDITOR = "editor", _("Editor")

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="shares")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "user"], name="one_share")]

    def __str__(self) -> str:
        return f"{self.user} as {self.role} of {self.corpus}"


class KeptRun(models.Model):
    """A run that its corpora do not share: a reader's own, or one that has lost a corpus."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    keeper = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"{self.run} kept by {self.keeper}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class PublicLink(models.Model):
    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    publisher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="public_links"
    )
    token = models.CharField(max_length=64, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"link to {self.run}"

    def get_absolute_url(self) -> str:
        return reverse("sharing:visit", args=[self.token])

    @classmethod
    def working(cls) -> "models.QuerySet[PublicLink]":
        return cls.objects.filter(publisher__is_active=True)


@receiver(m2m_changed, sender=Run.corpora.through)
def keep_a_readers_run(instance: Run | Corpus, action: str, **kwargs: Any) -> None:
    """A reader may analyse what he can read, but adds nothing to what the others see."""
    if action == "post_add" and isinstance(instance, Run):
        editable = Corpus.objects.editable_by(instance.owner)
        if instance.corpora.exclude(pk__in=editable).exists():
            KeptRun.objects.get_or_create(run=instance, defaults={"keeper": instance.owner})


@receiver(pre_delete, sender=Corpus)
def keep_the_runs_of(instance: Corpus, **kwargs: Any) -> None:
    """They still hold its text, so they must not pass to the readers of their other corpora."""
    for run in instance.runs.all():
        earlier = [kept.keeper for kept in KeptRun.objects.filter(run=run) if kept.keeper]
        heirs = (
            user
            for user in (instance.owner, run.owner, *earlier)
            if Run.objects.visible_to(user).filter(pk=run.pk).exists()
        )
        KeptRun.objects.update_or_create(run=run, defaults={"keeper": next(heirs, None)})
