"""The words that a user says are of a kind, or are not. Kept in lists, they outlive any run."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from webapp.accounts.models import User
from webapp.wordlists import editing, kinds
from webapp.wordlists.models import DecisionList, Entry, WordList

CONFIRMED = ""


@transaction.atomic
def confirm(user: User, words: Collection[str], kind: str) -> None:
    _remove(user, rejected(user, kind), words)
    editing.add(_list(user, CONFIRMED), [(word, kind) for word in words], by=user)


@transaction.atomic
def reject(user: User, words: Collection[str], kind: str) -> None:
    _remove(user, confirmed(user, kind), words)
    editing.add(_list(user, kind), [(word, "") for word in words], by=user)


@transaction.atomic
def forget(user: User, words: Collection[str], kind: str) -> None:
    _remove(user, confirmed(user, kind), words)
    _remove(user, rejected(user, kind), words)


def confirmed(user: User, kind: str) -> QuerySet[Entry]:
    return _entries(user, CONFIRMED).filter(kind=kind)


def rejected(user: User, kind: str) -> QuerySet[Entry]:
    return _entries(user, kind)


def import_rejections(user: User, name: str, kind: str, words: Collection[str]) -> None:
    """Stores "No" answers in a new list called `name`, which leaves the user's own unchanged."""
    editing.add(_create_list(user, name, kind), [(word, "") for word in words], by=user)


def _editable(user: User, rejects: str) -> QuerySet[WordList]:
    # Never a colleague's shared list, which would then show what was confirmed in private.
    return WordList.objects.filter(owner=user, decisions__rejects=rejects)


def _entries(user: User, rejects: str) -> QuerySet[Entry]:
    return Entry.objects.filter(word_list__in=_editable(user, rejects)).order_by("-pk")


def _remove(user: User, entries: QuerySet[Entry], words: Collection[str]) -> None:
    entries = entries.filter(word__in=words)
    for word_list in WordList.objects.filter(pk__in=entries.values("word_list")):
        held = entries.filter(word_list=word_list).values_list("word", flat=True)
        editing.remove(word_list, list(held), by=user, keep_notes=True)


def _list(user: User, rejects: str) -> WordList:
    if word_list := _editable(user, rejects).order_by("pk").first():
        return word_list
    name = get_rejections_name(rejects) if rejects else _("Kinds: examples and confirmed words")
    return _create_list(user, name, rejects)


def get_rejections_name(kind: str) -> str:
    return _("Kinds: not %(kind)s") % {"kind": kinds.label(kind)}


def _create_list(user: User, name: str, rejects: str) -> WordList:
    word_list = WordList.objects.create(owner=user, name=name, role=WordList.Role.REFERENCE)
    DecisionList.objects.create(word_list=word_list, rejects=rejects)
    return word_list
