"""Kinds of word. The usual ones are stored in English and translated; others stay as typed."""

from collections.abc import Set
from functools import cache

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import override

from webapp.accounts.models import User
from webapp.wordlists.models import WordList

USUAL = {"person": _("person"), "office": _("office"), "place": _("place"), "date": _("date")}
BY_RULE = {"number": _("number"), "date": _("date")}

_ALSO_CALLED = dict.fromkeys(("time", "時間", "时间"), "date")


def label(kind: str) -> str:
    return str((USUAL | BY_RULE).get(kind, kind))


def stored(typed: str) -> str:
    typed = " ".join(typed.split())
    return _by_label().get(typed.casefold(), typed)


@cache
def _by_label() -> dict[str, str]:
    """In every language: a list that says 職官 means the same whoever reads or imports it."""
    kinds = dict(_ALSO_CALLED)
    for language, _name in settings.LANGUAGES:
        with override(language):
            kinds |= {label(kind).casefold(): kind for kind in USUAL | BY_RULE}
    return kinds


def in_use(user: User) -> list[str]:
    """The kinds that the user's lists give."""
    counts = WordList.objects.visible_to(user).values_list("kind_counts", flat=True)
    return in_order({kind for kinds in counts for kind in kinds if kind})


def in_order(used: Set[str]) -> list[str]:
    """The usual ones first."""
    return [kind for kind in USUAL if kind in used] + sorted(used - USUAL.keys())
