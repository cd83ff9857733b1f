"""Give ten names, get the rest."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.context.kinds.learning import Lesson, log_odds
from analysis.context.kinds.profiles import Profiles, profiles_of
from analysis.context.kinds.rules import rule_kinds
from analysis.messages import InputError, Message, format_truncated_list
from analysis.results import Run
from analysis.results.word_table import matching_entries

MOST_KINDS = 24
LIKELY = 0.75

_LABELS = pl.Schema({"id": pl.UInt32, "kind": pl.String})
_USUAL_SHARE = 0.25


class Suggestions(NamedTuple):
    """`table` has the columns `id`, `word`, `kind` and `score`, surest first."""

    table: pl.DataFrame
    notices: list[Message]


def suggest_kinds(
    run: Run,
    examples: Iterable[tuple[str, str]],
    rejected: Iterable[tuple[str, str]] = (),
    profiles: Profiles | None = None,
) -> Suggestions:
    """The likeliest kind of every other word, from pairs of word and kind in any spelling.

    A `rejected` pair says that the word is not of that kind.
    """
    names: dict[str, str] = {}
    examples, rejected = (
        [(word, names.setdefault(kind.casefold(), kind)) for word, kind in pairs]
        for pairs in (examples, rejected)
    )
    labelled = [(word, kind) for word, kind in examples if kind]
    labels, absent = _matched(run, labelled)
    labels = labels.unique("id", keep="first")
    if labels.is_empty():
        raise InputError(
            "None of the examples is a word of this run with a kind. Give words that it found,"
            " each followed by its kind, such as 王安石,person."
        )
    wrong, also_absent = _matched(run, rejected)
    kindless = [word for word, kind in examples if not kind]
    untaught = sorted({kind for _, kind in labelled} - set(taught_kinds(labels)))
    notices = []
    if words := format_truncated_list(kindless):
        notices.append(Message("Left out for want of a kind: {words}", {"words": words}))
    if words := format_truncated_list(absent + also_absent):
        notices.append(Message("Not among this run's words: {words}", {"words": words}))
    if kinds := format_truncated_list(untaught):
        notices.append(Message("Too few examples to learn these kinds: {kinds}", {"kinds": kinds}))
    return Suggestions(suggest(run, profiles or profiles_of(run), labels, wrong), notices)


def absent_words(run: Run, words: Iterable[str]) -> list[str]:
    """Those that are never a token of the run in any spelling, and so can teach nothing."""
    return _matched(run, [(word, "") for word in words])[1]


def suggest(
    run: Run, profiles: Profiles, examples: pl.DataFrame, rejected: pl.DataFrame
) -> pl.DataFrame:
    """The table of `Suggestions`, from tables of `id` and `kind`."""
    examples, rejected = (
        labels.filter(pl.col("id").is_in(pl.Series(profiles.words).implode()))
        .select(_LABELS.names())
        .sort("id")
        for labels in (examples, rejected)
    )
    kinds = taught_kinds(examples)
    if not kinds:
        return run.dictionary.select("id", "word", kind=pl.lit(""), score=0.0).clear()

    def rows(labels: pl.DataFrame, kind: str) -> np.ndarray:
        return np.searchsorted(profiles.words, labels.filter(kind=kind)["id"].to_numpy())

    unlabelled = ~np.isin(profiles.words, examples["id"].to_numpy())
    special = (
        run.dictionary["length"].to_numpy()[profiles.words] == 1,
        np.isin(profiles.words, rule_kinds(run)["id"].to_numpy()),
    )
    lessons = []
    for kind in kinds:
        lesson = Lesson(rows(examples, kind), rows(rejected, kind), unlabelled.copy())
        lesson.candidates[lesson.rejected] = False
        # Single units, and numbers and dates, are suggested only where the examples are such.
        for group in special:
            if group[lesson.examples].mean() < _USUAL_SHARE:
                lesson.candidates[group] = False
        lessons.append(lesson)
    odds = log_odds(profiles, lessons)
    weights = np.exp(odds.astype(np.float64))
    scores = weights.max(axis=0) / (1 + weights.sum(axis=0))
    return (
        run.dictionary.select("id", "word")[profiles.words]
        .with_columns(kind=pl.Series(kinds).gather(odds.argmax(axis=0)), score=scores)
        .filter(pl.col("score") > 0)
        .sort("score", descending=True, maintain_order=True)
        .with_columns(pl.col("score").round(4))
    )


def taught_kinds(examples: pl.DataFrame) -> list[str]:
    """The kinds that have examples; of very many, those that have most."""
    counts = examples["kind"].value_counts().sort("count", "kind", descending=[True, False])
    return sorted(counts["kind"].head(MOST_KINDS))


def _matched(run: Run, pairs: list[tuple[str, str]]) -> tuple[pl.DataFrame, list[str]]:
    """The `id` and `kind` of the words that the pairs name, and the names that fit none."""
    found = [pl.DataFrame(schema=_LABELS)]
    # A word goes to one pair at a time, but may be named again, in another spelling or kind.
    while pairs:
        matches = matching_entries(run, [word for word, _ in pairs])
        matches = matches.filter(run.dictionary["count"].gather(matches["id"]) > 0)
        used = [pairs[entry] for entry in matches["entry"]]
        if not used:
            break
        found.append(matches.select("id", kind=pl.Series([kind for _, kind in used])))
        done = set(used)
        pairs = [pair for pair in pairs if pair not in done]
    return pl.concat(found), [word for word, _ in pairs]
