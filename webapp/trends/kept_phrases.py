"""The list of known words that Keep adds a phrase to.

By default it is the user's own list for the corpus, which the first Keep creates. Another list
applies only to the corpus for which it was chosen.
"""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from webapp.accounts.middleware import Request
from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.trends.models import KeptPhraseList
from webapp.wordlists.models import WordList


def list_known_lists(user: User) -> QuerySet[WordList]:
    return WordList.objects.editable_by(user).filter(role=WordList.Role.KNOWN)


def save_choice(request: Request, corpus: Corpus, word_list: WordList | None) -> None:
    """Make `word_list` the target of Keep in `corpus` for this session. None is the default."""
    request.session[_get_session_key(corpus)] = word_list and word_list.pk


@transaction.atomic
def get_or_create_default_list(user: User, corpus: Corpus) -> WordList:
    if existing := _find_default_list(user, corpus):
        return existing
    word_list = WordList.objects.create(owner=user, name=_get_default_name(corpus))
    KeptPhraseList.objects.create(corpus=corpus, word_list=word_list)
    return word_list


def build_keep_context(request: Request, corpus: Corpus, phrases: Iterable[str]) -> dict[str, Any]:
    """Return the context of trends/_keep_in.html and _keep.html for a page with `phrases`."""
    lists = {each.pk: each for each in list_known_lists(request.user)}
    default = _find_default_list(request.user, corpus)
    target = lists.get(request.session.get(_get_session_key(corpus), 0), default)
    entries = target.entries.filter(word__in=list(phrases)) if target else []
    return {
        "known_lists": lists.values(),
        "target_list": target,
        "new_list_name": "" if default else _get_default_name(corpus),
        "kept": {entry.word for entry in entries},
    }


def _get_default_name(corpus: Corpus) -> str:
    return _("%(corpus)s: kept phrases") % {"corpus": corpus.name[:150]}


def _find_default_list(user: User, corpus: Corpus) -> WordList | None:
    markers = KeptPhraseList.objects.filter(corpus=corpus)
    return list_known_lists(user).filter(owner=user, pk__in=markers.values("word_list")).first()


def _get_session_key(corpus: Corpus) -> str:
    return f"trends_keep_list:{corpus.pk}"
