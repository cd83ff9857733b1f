"""The words that no analysis of a run takes: hidden, rejected, or in a chosen hidden list."""

import uuid

import polars as pl

from analysis import results
from analysis.results.caching import recent
from analysis.results.word_table import match_pattern_entries
from webapp.runs.list_matches import find_listed_ids
from webapp.runs.models import Run
from webapp.wordlists.models import Entry, WordList

Role = WordList.Role


def find_excluded_ids(run: Run) -> pl.Series:
    """Sorted ids. They are the same for everyone who sees the run."""
    hidden = find_listed_ids(run, [*_get_review_lists(run, Role.HIDDEN), *get_hidden_lists(run)])
    return pl.concat([hidden, find_rejected_ids(run)]).unique().sort()


def find_rejected_ids(run: Run) -> pl.Series:
    """The words that review has found to be no words, by name or by a pattern."""
    named = find_listed_ids(run, _get_review_lists(run, Role.FORBIDDEN))
    return pl.concat([named, match_review_patterns(run)["id"]])


def match_review_patterns(run: Run) -> pl.DataFrame:
    """The `id` and `pattern` of each word that a pattern rejects, unless accepted or known."""
    for forbidden in _get_review_lists(run, Role.FORBIDDEN):
        matches = _match_patterns(run.result, (forbidden.pk, forbidden.revision))
        if matches.height:
            accepted = find_listed_ids(run, _get_review_lists(run, Role.KNOWN))
            is_known = run.result.dictionary["known"].gather(matches["id"])
            return matches.filter(~is_known, ~pl.col("id").is_in(accepted.implode()))
    return pl.DataFrame(schema={"id": pl.UInt32, "pattern": pl.String})


def get_hidden_lists(run: Run) -> list[WordList]:
    """The chosen lists of hidden words that are shared with the run's corpus or its editors."""
    chosen = run.hidden_lists.filter(role=Role.HIDDEN).select_related("owner")
    return [word_list for word_list in chosen if _may_affect_run(word_list, run)]


def _may_affect_run(word_list: WordList, run: Run) -> bool:
    return run.corpora.filter(word_lists=word_list).exists() or any(
        Run.objects.editable_by(user).filter(pk=run.pk).exists()
        and WordList.objects.visible_to(user).filter(pk=word_list.pk).exists()
        for user in {word_list.owner, run.owner}
    )


def list_patterns(list_id: int) -> list[str]:
    entries = Entry.objects.filter(word_list=list_id, word__regex="[*＊]").order_by("pk")
    return list(entries.values_list("word", flat=True))


def _get_review_lists(run: Run, role: str) -> list[WordList]:
    return list(WordList.objects.filter(scope=run.scope_id, role=role))


@recent(2)
def _match_patterns(result: results.Run, version: tuple[int, uuid.UUID]) -> pl.DataFrame:
    return match_pattern_entries(result, list_patterns(version[0]))
