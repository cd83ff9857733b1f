"""Who may see and change what: the conditions behind `visible_to` and `editable_by`.

A corpus is what is shared. Everything else follows from what it was made of, found by its keys,
so that a new model needs no rule of its own. docs/accounts.md says the same for users.
"""

from functools import cache, lru_cache
from typing import Any

from django.apps import apps
from django.core.exceptions import EmptyResultSet
from django.db.models import Field, Model, Q
from django.db.models.expressions import RawSQL

from webapp.accounts.models import Owned, User
from webapp.corpora.models import Corpus, Upload
from webapp.jobs.models import Job
from webapp.runs.models import Export, Run
from webapp.sharing.models import KeptRun, Share
from webapp.wordlists.models import WordList

NOTHING = Q(pk__in=[])


def allowed(model: type[Model], user: User, *, editing: bool) -> Q:
    return Q(pk__in=_rows(model, user, editing))


def _rows(model: Any, user: User, editing: bool = False) -> RawSQL | list[int]:
    if user.is_visitor and (editing or model in (Corpus, WordList, Job)):
        return []
    return _subquery(model, user.pk, user.visited_run, editing)


@lru_cache(maxsize=4096)
def _subquery(
    model: Any, user_id: int, visited_run: int | None, editing: bool
) -> RawSQL | list[int]:
    """Remembers the question, never its answer: the ORM takes 30 ms to compose that for a job."""
    user = User.visitor(visited_run) if visited_run else User(pk=user_id)
    rows = model.objects.filter(RULES.get(model, _made_of_others)(model, user, editing))
    try:
        return RawSQL(*rows.order_by().values("pk").query.sql_with_params())
    except EmptyResultSet:
        return []


def _corpora(model: type[Model], user: User, editing: bool) -> Q:
    shares = Share.objects.filter(user=user)
    if editing:
        shares = shares.filter(role=Share.Role.EDITOR)
    return Q(owner=user) | Q(pk__in=shares.values("corpus"))


def _lists(model: type[Model], user: User, editing: bool) -> Q:
    shared = Corpus.word_lists.through.objects.filter(corpus__in=_rows(Corpus, user, editing))
    return Q(owner=user) | Q(pk__in=shared.values("wordlist"))


def _runs(model: type[Model], user: User, editing: bool) -> Q:
    """A run holds a copy of its texts, so even who started it must be able to read them all."""
    if user.is_visitor:
        return Q(pk=user.visited_run)
    of_corpora = Q(pk__in=Run.corpora.through.objects.values("run"))
    is_own = Q(owner=user)
    if editing:
        may_edit_corpora = _all_of(Run, "corpora", user, editing)
        of_corpora &= may_edit_corpora
        # An editor who is made a reader leaves the run, and its shared decisions, to the others.
        own_corpus_links = Run.corpora.through.objects.filter(corpus__owner=user)
        is_own &= may_edit_corpora | Q(pk__in=own_corpus_links.values("run"))
    shared = (is_own | of_corpora) & ~Q(pk__in=KeptRun.objects.values("run"))
    kept = Q(pk__in=KeptRun.objects.filter(keeper=user).values("run"))
    return _all_of(Run, "corpora", user) & (shared | kept)


def _jobs(model: type[Model], user: User, editing: bool) -> Q:
    found = Q(owner=user)
    for holder, name in _job_keys():
        holders = holder._default_manager.filter(allowed(holder, user, editing=editing))
        found |= Q(pk__in=holders.values(name))
    return found


def _made_of_others(model: type[Model], user: User, editing: bool) -> Q:
    """A result is for those who see its run or corpus, and every list that went into it."""
    readable, has_source, shared = Q(), NOTHING, Q()
    for key in _keys(model):
        is_list = key.related_model is WordList
        if not is_list:
            readable &= _all_of(model, key.name, user)
        if is_list or editing:
            shared &= _all_of(model, key.name, user, editing and not is_list)
        if not is_list and not key.many_to_many:
            has_source |= Q(**{f"{key.name}__isnull": False})
    if model is Upload:  # Part of the corpus, whoever brought it.
        return readable & shared
    if model is Export or getattr(model, "is_personal", False):
        return readable & Q(owner=user)
    return readable & (Q(owner=user) | has_source & shared)


def _all_of(model: Any, name: str, user: User, editing: bool = False) -> Q:
    """The rows whose key `name` leads to nothing that is closed to the user."""
    key = model._meta.get_field(name)
    open_rows = _rows(key.related_model, user, editing)
    if not key.many_to_many:
        return Q(**{f"{name}__in": open_rows}) | Q(**{f"{name}__isnull": True})
    links = key.remote_field.through.objects
    closed = links.exclude(**{f"{key.m2m_reverse_field_name()}__in": open_rows})
    return ~Q(pk__in=closed.values(key.m2m_field_name()))


@cache
def _keys(model: type[Model]) -> list[Field]:
    return [
        key
        for key in (*model._meta.fields, *model._meta.many_to_many)
        if isinstance(key.related_model, type)
        and issubclass(key.related_model, Owned)
        and key.related_model not in (Job, model)
    ]


@cache
def _job_keys() -> list[tuple[type[Model], str]]:
    return [
        (model, key.name)
        for model in apps.get_models()
        if issubclass(model, Owned)
        for key in model._meta.fields
        if key.related_model is Job
    ]


RULES = {Corpus: _corpora, WordList: _lists, Run: _runs, Job: _jobs}
