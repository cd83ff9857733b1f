"""Notes on entries, which survive a changed or withdrawn decision and an import."""

from collections.abc import Iterable, Mapping

from django.db.models import Q, QuerySet

from webapp.wordlists.models import Entry, RetainedNote, WordList

# SQLite allows a statement only so many values.
BATCH_SIZE = 10_000


def select_related_lists(word_list: WordList) -> QuerySet[WordList]:
    """`word_list` and the lists to which another decision would move its words."""
    related = Q(pk=word_list.pk)
    if word_list.scope_id:
        related |= Q(scope=word_list.scope_id)
    elif hasattr(word_list, "decisions"):
        related |= Q(owner=word_list.owner_id, decisions__isnull=False)
    return WordList.objects.filter(related)


def retain_notes(entries: QuerySet[Entry]) -> None:
    """Call it before deleting `entries`."""
    RetainedNote.objects.bulk_create(
        RetainedNote(word_list_id=entry.word_list_id, word=entry.word, text=entry.note)
        for entry in entries.exclude(note="")
    )


def restore_notes(word_list: WordList, words: Iterable[str]) -> None:
    """Gives the entries of `word_list` for `words` the notes that were retained for them."""
    if retained := list(RetainedNote.objects.filter(word_list__in=select_related_lists(word_list))):
        added = set(words)
        for note in (note for note in retained if note.word in added):
            append_notes(word_list, {note.word: note.text})
            note.delete()


def append_notes(word_list: WordList, notes: Mapping[str, str]) -> None:
    """Appends each text in `notes` to its word's note, unless that already contains it."""
    words = list(notes)
    for low in range(0, len(words), BATCH_SIZE):
        entries = list(word_list.entries.filter(word__in=words[low : low + BATCH_SIZE]))
        for entry in entries:
            entry.note = merge_notes(entry.note, notes[entry.word])
        Entry.objects.bulk_create(
            entries, update_conflicts=True, unique_fields=["id"], update_fields=["note"]
        )


def merge_notes(existing: str, added: str) -> str:
    is_contained = " ".join(added.split()) in " ".join(existing.split())
    return existing if is_contained else f"{existing}\n{added}".strip()
