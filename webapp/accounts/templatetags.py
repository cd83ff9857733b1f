"""Every template has this filter without loading it."""

from typing import Any

from django import template

from webapp.accounts.models import User

register = template.Library()


@register.filter
def can_edit(row: Any, user: User) -> bool:
    """Whether to show the controls that change a corpus, list, run, job or other `Owned` row."""
    if not row:
        return False
    answers = vars(row).setdefault("_editable_by", {})  # A table may ask once for each line.
    if user.pk not in answers:
        answers[user.pk] = type(row).objects.editable_by(user).filter(pk=row.pk).exists()
    return answers[user.pk]
