"""Yes, no or undo for suggested words, without overruling what was decided unseen."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet

from webapp.accounts.models import User
from webapp.runs.models import Run
from webapp.wordlists import kind_decisions
from webapp.wordlists.models import Entry, WordList

YES, NO, UNDECIDED = "yes", "no", "undo"
VERDICTS = (YES, NO, UNDECIDED)


@transaction.atomic
def give(run: Run, user: User, kind: str, verdict: str, seen: Mapping[str, str]) -> list[str]:
    """`seen` has each word with the verdict that its page showed.

    Returns those about which a colleague, or another tab, has decided otherwise since. They stay.
    """
    given = get_current_kinds(run, user, seen)
    present: dict[str, str | None] = dict.fromkeys(seen, UNDECIDED)
    present |= {word: YES for word in given if given[word] == kind}
    present |= {word: None for word in given if given[word] != kind and verdict == YES}
    rejected = kind_decisions.rejected(user, kind).filter(word__in=seen)
    present |= dict.fromkeys(rejected.values_list("word", flat=True), NO)
    stale = [word for word in seen if present[word] not in (seen[word], verdict)]
    if fresh := [word for word in seen if word not in stale]:
        if verdict == YES:
            confirm(run, user, fresh, kind)
        else:
            kind_decisions.forget(user, [*fresh, *_find_other_spellings(run, user, fresh)], kind)
            if verdict == NO:
                kind_decisions.reject(user, fresh, kind)
    return stale


def confirm(run: Run, user: User, words: Collection[str], kind: str) -> None:
    """Gives `words` the `kind`, and replaces earlier answers about them in any spelling."""
    spellings = _find_other_spellings(run, user, words)
    for earlier_kind in {kind, *spellings.values()}:
        kind_decisions.forget(user, spellings, earlier_kind)
    kind_decisions.confirm(user, words, kind)


def get_current_kinds(run: Run, user: User, words: Collection[str]) -> dict[str, str]:
    """The kind of each of the `words` that has one. Locks the answers for the transaction."""
    from webapp.runs import word_kinds

    list(_select_answer_lists(user).select_for_update(of=["self"]).order_by("pk"))
    answers = Entry.objects.filter(word_list__in=_select_answer_lists(user)).exclude(kind="")
    kinds = {word: kind for word, kind in answers.values_list("word", "kind") if word in words}
    by_id = dict(word_kinds.from_lists(run, user).rows())
    return kinds | {word: by_id[each] for word, each in _match_ids(run, words) if each in by_id}


def list_current_examples(run: Run, user: User, kind: str, max_count: int) -> list[Entry]:
    """The latest examples of `kind`, without those that have since been given another."""
    from webapp.runs import word_kinds

    entries = list(kind_decisions.confirmed(user, kind)[:max_count])
    current_ids = set(word_kinds.from_lists(run, user).filter(kind=kind)["id"])
    matches = _match_ids(run, [entry.word for entry in entries])
    superseded = {word for word, word_id in matches if word_id not in current_ids}
    return [entry for entry in entries if entry.word not in superseded]


def _find_other_spellings(run: Run, user: User, words: Collection[str]) -> dict[str, str]:
    """The answered entries that spell the same words of `run` differently, with their kinds."""
    from webapp.runs.list_matches import match_lists

    ids = [word_id for _, word_id in _match_ids(run, words)]
    matches = match_lists(run, _select_answer_lists(user).order_by("pk"))
    rows = matches.filter(matches["id"].is_in(ids)).sort("kind")["word", "kind"].rows()
    return {word: kind for word, kind in rows if word not in words}


def _match_ids(run: Run, words: Collection[str]) -> list[tuple[str, int]]:
    from analysis.results.word_table import get_word_matcher

    entries = list(words)
    matches = get_word_matcher(run.result).match(entries)
    return [(entries[match.entry_index], match.word_index) for match in matches]


def _select_answer_lists(user: User) -> QuerySet[WordList]:
    return WordList.objects.filter(owner=user, decisions__isnull=False)
