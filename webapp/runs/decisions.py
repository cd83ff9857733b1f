"""Decisions on words. Each verdict is one word list, which all the runs of a scope share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analysis.results.word_table import matching_entries
from webapp.accounts.models import User
from webapp.runs import scopes, word_kinds
from webapp.runs.edits import Edit, settle
from webapp.runs.list_matches import match_lists
from webapp.runs.models import Run
from webapp.wordlists import editing
from webapp.wordlists.models import VERDICTS, RetainedNote, WordList


class Decision(NamedTuple):
    """`verdict` is the role of the list that holds the word."""

    verdict: str
    kind: str


def lists_of(run: Run) -> QuerySet[WordList]:
    """Whoever may see or change the run may see or change these through it."""
    return WordList.objects.filter(scope=run.scope_id)


def table(run: Run) -> pl.DataFrame:
    """The `id`, `verdict`, `kind` and `note` of each of the run's words that has been decided."""
    return _match_decisions(run).unique("id", keep="first").select("id", "verdict", "kind", "note")


def get_current_decisions(run: Run, user: User) -> pl.DataFrame:
    """`table`, with an empty `kind` where the word has since been given another elsewhere."""
    decided = table(run)
    if not (decided["kind"] != "").any():
        return decided
    latest = word_kinds.from_lists(run, user).rename({"kind": "latest"})
    kind = pl.when(pl.col("kind") == pl.col("latest")).then("kind").otherwise(pl.lit(""))
    return decided.join(latest, on="id", how="left").with_columns(kind).drop("latest")


def match_retained_notes(run: Run) -> dict[int, RetainedNote]:
    """By word id, the notes of the words whose decisions were withdrawn."""
    notes = list(RetainedNote.objects.filter(word_list__scope=run.scope_id))
    if not notes:
        return {}
    matches = matching_entries(run.result, [note.word for note in notes])
    return {word: notes[index] for word, index in matches.rows()}


def decide(run: Run, user: User, edits: Sequence[Edit], is_retry: bool = False) -> list[Edit]:
    """Makes the edits, apart from those that somebody has overtaken, which it returns."""
    is_edited = pl.col("id").is_in([edit.key for edit in edits])
    with transaction.atomic():
        lists = open_lists(run)
        current = get_current_decisions(run, user).filter(is_edited)
        present = {word: Decision(verdict, kind) for word, verdict, kind, _ in current.iter_rows()}
        due, overtaken = settle(edits, present.get, is_retry)
        _store(run, user, lists, {edit.key: edit.now for edit in due})
    return overtaken


def open_lists(run: Run) -> dict[str, WordList]:
    """The scope's lists by verdict, made if need be, and locked until the transaction ends."""
    lists = {each.role: each for each in lists_of(run).select_for_update().order_by("pk")}
    for role in (role for role in VERDICTS if role not in lists):
        corpus = scopes.get_sharing_corpus(run.scope)
        texts = corpus.name if corpus else " + ".join(run.sources["corpora"])
        name = _("%(texts)s: %(verdict)s") % {"texts": texts[:150], "verdict": VERDICTS[role]}
        lists[role], _is_new = WordList.objects.select_for_update().get_or_create(
            scope=run.scope, role=role, defaults={"name": name, "owner": (corpus or run).owner}
        )
        if corpus:
            corpus.word_lists.add(lists[role])
    return lists


def _store(
    run: Run, user: User, lists: dict[str, WordList], decisions: dict[int, Decision | None]
) -> None:
    """A word that moves to another list keeps its entry's spelling, and so its note."""
    entries = _match_decisions(run).filter(pl.col("id").is_in(list(decisions)))
    spellings = dict(zip(decisions, run.result.dictionary["word"][list(decisions)], strict=True))
    removals: dict[str, list[str]] = defaultdict(list)
    kind_changes: dict[Decision, list[str]] = defaultdict(list)
    additions = {word: decision for word, decision in decisions.items() if decision}
    for word, verdict, entry, note in entries.select("id", "verdict", "word", "note").iter_rows():
        if (decision := decisions[word]) and decision.verdict == verdict:
            kind_changes[decision].append(entry)
            additions.pop(word, None)
        else:
            removals[verdict].append(entry)
            spellings[word] = entry if note else spellings[word]
    spellings |= {word: note.word for word, note in match_retained_notes(run).items()}

    for verdict, words in removals.items():
        editing.remove(lists[verdict], words, by=user, keep_notes=True)
    for (verdict, kind), words in kind_changes.items():
        editing.set_kind(lists[verdict], words, kind, by=user)
    for verdict in {decision.verdict for decision in additions.values()}:
        pairs = [(spellings[word], to.kind) for word, to in additions.items() if to[0] == verdict]
        editing.add(lists[verdict], pairs, by=user)


def _match_decisions(run: Run) -> pl.DataFrame:
    """`match_lists` with a `verdict`. A word's weightiest verdict and latest kind come first."""
    lists = sorted(lists_of(run), key=lambda each: -list(VERDICTS).index(each.role))
    roles = {each.pk: each.role for each in lists}
    return (
        match_lists(run, lists)
        .with_columns(verdict=pl.col("list_id").replace_strict(roles).cast(pl.String))
        .sort(pl.col("list_id").rle_id(), -pl.col("kind_timestamp"), "distance")
    )
