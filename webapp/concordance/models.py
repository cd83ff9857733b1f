from django.db import models
from django.utils.translation import gettext_lazy as _

from webapp.accounts.models import Owned


class Note(Owned):
    """What a user wrote about a word. It belongs to no run, and shows in all that have the word."""

    is_personal = True

    word = models.TextField(_("word"))
    text = models.TextField(_("note"))
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "word"], name="one_note")]
        ordering = ["-changed"]
        verbose_name = _("note")
        verbose_name_plural = _("notes")

    def __str__(self) -> str:
        return self.word
