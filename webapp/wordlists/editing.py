"""Every change to a list's entries goes through here, and into its history, `by` someone."""

import time
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache

from django.db import connection, transaction
from django.db.models import Count, QuerySet

from analysis.messages import InputError
from webapp.accounts.models import User
from webapp.wordlists import kinds, notes
from webapp.wordlists.models import MAX_KIND_LENGTH, MAX_WORD_LENGTH, Change, Entry, WordList

MAX_RECORDED = 1_000

# The ORM takes ten times as long over a list of 400,000 names.
UPSERT = f"""
    INSERT INTO {Entry._meta.db_table} (word_list_id, word, kind, kind_timestamp)
    VALUES (%s, %s, %s, %s)
    ON CONFLICT (word_list_id, word) DO UPDATE
    SET kind = excluded.kind, kind_timestamp = excluded.kind_timestamp WHERE excluded.kind <> ''
"""


def add(
    word_list: WordList,
    entries: Iterable[tuple[str, str]],
    by: User | None = None,
    *,
    entry_notes: Mapping[str, str] | None = None,
    is_bulk: bool = False,
) -> int:
    """Adds pairs of word and kind, and counts the new ones. A kind replaces an earlier one.

    `is_bulk` marks kinds that were not given word by word. In a reference list, many of whose
    entries match by chance, these stay undated, and so yield to every other kind.
    """
    stored_kind = cache(kinds.stored)
    timestamp = 0 if is_bulk and word_list.role == WordList.Role.REFERENCE else _get_timestamp()
    rows = [(word_list.pk, word.strip(), stored_kind(kind), timestamp) for word, kind in entries]
    rows = [row for row in rows if row[1]]
    for _, word, kind, _ in rows:
        if len(word) > MAX_WORD_LENGTH or len(kind) > MAX_KIND_LENGTH or "\0" in word + kind:
            raise InputError(
                "“{text}…” is not a word with its kind. A list has one word on each line.",
                text=f"{word} {kind}".replace("\0", "")[:20],
            )
    with _revising(word_list), connection.cursor() as cursor:
        before, first = word_list.size, {word: kind for _, word, kind, _ in rows[:MAX_RECORDED]}
        held = dict(word_list.entries.filter(word__in=first).values_list("word", "kind"))
        cursor.executemany(UPSERT, rows)
        notes.restore_notes(word_list, (row[1] for row in rows))
        notes.append_notes(word_list, entry_notes or {})
        new = [(word, kind) for word, kind in first.items() if word not in held]
        changed = [(word, first[word]) for word in held if first[word] not in ("", held[word])]
        _record(word_list, by, Change.Action.CHANGED, changed)
        _record(word_list, by, Change.Action.ADDED, new, word_list.entries.count() - before)
    return word_list.size - before


def remove(
    word_list: WordList, words: Collection[str], by: User | None = None, *, keep_notes: bool = False
) -> int:
    """With `keep_notes`, a word gets its note back when it is added to this or a related list."""
    removed: list[tuple[str, str]] = []
    with _revising(word_list):
        for entries in _entries(word_list, words):
            removed += entries.values_list("word", "kind")
            if keep_notes:
                notes.retain_notes(entries)
            entries.delete()
        _record(word_list, by, Change.Action.REMOVED, removed)
    return len(removed)


def set_kind(word_list: WordList, words: Collection[str], kind: str, by: User | None = None) -> int:
    changed: list[tuple[str, str]] = []
    kind = kinds.stored(kind)
    with _revising(word_list):
        for entries in _entries(word_list, words):
            changed += [(word, kind) for word in entries.values_list("word", flat=True)]
            entries.update(kind=kind, kind_timestamp=_get_timestamp())
        _record(word_list, by, Change.Action.CHANGED, changed)
    return len(changed)


def save(entry: Entry, by: User | None = None) -> None:
    word_list, action = entry.word_list, Change.Action.CHANGED
    with _revising(word_list):
        stored = word_list.entries.filter(pk=entry.pk or 0)
        if respelt := list(stored.exclude(word=entry.word).values_list("word", "kind")):
            _record(word_list, by, Change.Action.REMOVED, respelt)
        if respelt or not entry.pk:
            action = Change.Action.ADDED
        if not stored.filter(word=entry.word, kind=entry.kind).exists():
            entry.kind_timestamp = _get_timestamp()
        entry.save()
        _record(word_list, by, action, [(entry.word, entry.kind)])


def _get_timestamp() -> int:
    return time.time_ns() // 1000


def _entries(word_list: WordList, words: Collection[str]) -> Iterator[QuerySet[Entry]]:
    distinct = list(dict.fromkeys(words))
    for low in range(0, len(distinct), notes.BATCH_SIZE):
        yield word_list.entries.filter(word__in=distinct[low : low + notes.BATCH_SIZE])


def _record(
    word_list: WordList,
    by: User | None,
    action: str,
    entries: Sequence[tuple[str, str]],
    count: int = 0,
) -> None:
    if count := count or len(entries):
        first = entries[:MAX_RECORDED]
        word_list.changes.create(author=by, action=action, count=count, entries=first)


@contextmanager
def _revising(word_list: WordList) -> Iterator[None]:
    with transaction.atomic():
        word_list.refresh_from_db(
            fields=["kind_counts"], from_queryset=WordList.objects.select_for_update()
        )
        yield
        word_list.revision = uuid.uuid4()
        word_list.kind_counts = dict(word_list.entries.values_list("kind").annotate(Count("pk")))
        word_list.save(update_fields=["revision", "kind_counts"])
