"""Which word lists apply to a run, and who may see the entries with which it was made."""

from django.db.models import Q, QuerySet

from analysis.messages import Message
from webapp.accounts.models import User
from webapp.runs.models import Run
from webapp.wordlists.models import Change, WordList


def select_applicable_lists(run: Run, user: User) -> QuerySet[WordList]:
    """The run's decisions, and the lists of `user` and of the run that `user` may see.

    A list that a colleague has shared through another corpus is not among them. Nor are decisions
    on another text, if they were imported or a colleague has changed them.
    """
    if user.is_visitor:
        return WordList.objects.none()
    foreign_changes = Change.objects.filter(word_list__scope__isnull=False).exclude(author=user)
    is_foreign = Q(scope__corpus_count=0) | Q(pk__in=foreign_changes.values("word_list"))
    is_related = (
        Q(owner=user) & ~is_foreign
        | Q(pk__in=run.word_lists.values("pk"))
        | Q(pk__in=run.corpora.values("word_lists"))
    )
    is_visible = Q(pk__in=WordList.objects.visible_to(user).values("pk"))
    return WordList.objects.filter(Q(scope=run.scope_id) | is_related & is_visible)


def can_see_list_entries(run: Run, user: User) -> bool:
    """Whether `user` may see every list that the run used. Deleted ones are its owner's."""
    if user.is_visitor:
        return False
    visible_count = run.word_lists.visible_to(user).count()
    used_count = run.word_lists.count() if run.owner_id == user.pk else len(run.sources["lists"])
    return visible_count >= used_count


def get_visible_notices(run: Run, user: User) -> list[Message]:
    """A notice with `entries` quotes lists or corrections, whose text the run may lack."""
    notices = run.result.notices
    public = [notice for notice in notices if "entries" not in notice.values]
    return notices if public != notices and can_see_list_entries(run, user) else public
