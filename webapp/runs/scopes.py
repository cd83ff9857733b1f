"""The `ReviewScope` of a new run, and how long a scope lasts."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count

from webapp.accounts.models import User
from webapp.corpora.models import Corpus
from webapp.runs.models import CorrectedParagraph, Run
from webapp.wordlists.models import ReviewScope


@transaction.atomic
def get_or_create_scope(corpora: Sequence[Corpus], user: User) -> ReviewScope:
    """The scope of exactly these `corpora`. It is private unless `user` may edit them all."""
    # The lock keeps two first runs from creating a scope each.
    locked = Corpus.objects.filter(pk__in=[corpus.pk for corpus in corpora]).select_for_update()
    ids = list(locked.order_by("pk").values_list("pk", flat=True))
    is_editor = Corpus.objects.editable_by(user).filter(pk__in=ids).count() == len(ids)
    fields = {"corpus_count": len(ids), "reader": None if is_editor else user}
    candidates = ReviewScope.objects.filter(corpora__in=ids, **fields).annotate(Count("corpora"))
    if scope := candidates.filter(corpora__count=len(ids)).first():
        return scope
    scope = ReviewScope.objects.create(**fields)
    scope.corpora.set(ids)
    return scope


def get_sharing_corpus(scope: ReviewScope) -> Corpus | None:
    """The one corpus whose members may all see the scope's lists, if there is one."""
    return scope.corpora.first() if scope.corpus_count == 1 and not scope.reader_id else None


def count_dependent_corrections(holder: Run | Corpus) -> int:
    """The corrected paragraphs that would be deleted with `holder`, their last run or corpus."""
    if isinstance(holder, Corpus):
        return CorrectedParagraph.objects.filter(scope__corpora=holder, scope__runs=None).count()
    scope = holder.scope
    is_reachable = scope.runs.count() > 1 or scope.corpora.count() == scope.corpus_count > 0
    return 0 if is_reachable else scope.corrected_paragraphs.count()
