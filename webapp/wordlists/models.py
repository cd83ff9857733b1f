"""Lists and their entries. Entries change only through `editing`, which keeps `revision` true."""

import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import Owned
from webapp.jobs.models import Job

MAX_WORD_LENGTH = 200
MAX_KIND_LENGTH = 60


class ReviewScope(models.Model):
    """Groups the runs that share their decisions and corrections: those of the same corpora."""

    corpora = models.ManyToManyField("corpora.Corpus", related_name="review_scopes")
    # With fewer `corpora` than this, one has been deleted, and no new run joins the scope.
    # It is 0 for an imported run.
    corpus_count = models.PositiveIntegerField(default=0)
    # Set for the private scope of a user who may only read one of the corpora.
    reader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"review scope {self.pk}"


class WordList(Owned):
    class Role(models.TextChoices):
        KNOWN = "known", _("Known words")
        FORBIDDEN = "forbidden", _("Forbidden words")
        HIDDEN = "hidden", _("Hidden words")
        REFERENCE = "reference", _("Reference")

    name = models.CharField(_("name"), max_length=200)
    description = models.TextField(_("description"), blank=True)
    role = models.CharField(_("purpose"), max_length=20, choices=Role, default=Role.KNOWN)
    # Changes whenever the entries do, and so serves as a key for caches.
    revision = models.UUIDField(default=uuid.uuid4)
    # The number of entries of each kind; those without one are counted under "".
    kind_counts = models.JSONField(default=dict)
    # The latest import of a long file.
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    # Set for a list of the decisions made in review.
    scope = models.ForeignKey(ReviewScope, models.SET_NULL, null=True, related_name="word_lists")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "role"], name="one_list_per_role")]
        ordering = ["name", "pk"]
        verbose_name = _("word list")
        verbose_name_plural = _("word lists")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("wordlists:detail", args=[self.pk])

    @property
    def size(self) -> int:
        return sum(self.kind_counts.values())

    @property
    def kinds(self) -> list[str]:
        return sorted(filter(None, self.kind_counts))


# What review can decide about a word, by the role of the list that keeps it.
VERDICTS: dict[str, Any] = {
    WordList.Role.KNOWN.value: _("accepted"),
    WordList.Role.HIDDEN.value: _("hidden"),
    WordList.Role.FORBIDDEN.value: _("not a word"),
}


class Entry(models.Model):
    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="entries")
    word = models.CharField(_("word"), max_length=MAX_WORD_LENGTH)
    kind = models.CharField(_("kind"), max_length=MAX_KIND_LENGTH, blank=True)
    note = models.TextField(_("note"), blank=True, db_default="")
    # When `kind` was given, in microseconds since 1970. Of a word's kinds, the latest counts.
    kind_timestamp = models.BigIntegerField(db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["word_list", "word"], name="one_entry")]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")

    def __str__(self) -> str:
        return self.word


class RetainedNote(models.Model):
    """The note of an entry whose decision was withdrawn, until the word is decided on again."""

    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="retained_notes")
    word = models.CharField(max_length=MAX_WORD_LENGTH)
    text = models.TextField()

    def __str__(self) -> str:
        return self.word


class Change(models.Model):
    """One step in a list's history."""

    class Action(models.TextChoices):
        ADDED = "added", _("Added")
        REMOVED = "removed", _("Removed")
        CHANGED = "changed", _("Changed")

    word_list = models.ForeignKey(WordList, models.CASCADE, related_name="changes")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    time = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=20, choices=Action)
    count = models.PositiveIntegerField()
    # Pairs of word and kind; of very many, the first.
    entries = models.JSONField(default=list)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.action} {self.count}"

    @property
    def other_words(self) -> str:
        """Those beyond the twenty that the history shows with their kinds."""
        return "\u3000".join(word for word, _kind in self.entries[20:])


class DecisionList(models.Model):
    """Marks a word list as one that keeps decisions on kinds, whatever it is renamed to."""

    word_list = models.OneToOneField(WordList, models.CASCADE, related_name="decisions")
    # The kind that its words are not of. The list of confirmed words, of all kinds, has none.
    rejects = models.CharField(max_length=MAX_KIND_LENGTH, blank=True)

    def __str__(self) -> str:
        return str(self.word_list)
