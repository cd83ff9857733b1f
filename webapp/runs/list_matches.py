"""Which of a run's words each word list holds. A match is made once for each revision of a list."""

import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from analysis import results
from analysis.corpus.matching import WordMatcher
from analysis.drafts import whole_file
from analysis.results.caching import recent
from analysis.results.word_table import get_word_matcher
from webapp.runs.models import Run
from webapp.wordlists.models import Entry, WordList

# The matches of a longer list take long enough to be kept in the run's directory.
MAX_UNCACHED_SIZE = 10_000
_ENTRY_SCHEMA = {
    "list_id": pl.Int64,
    "word": pl.String,
    "kind": pl.String,
    "kind_timestamp": pl.Int64,
    "note": pl.String,
}
SCHEMA = pl.Schema({"id": pl.UInt32, "distance": pl.UInt8} | _ENTRY_SCHEMA)


class _ListVersion(NamedTuple):
    list_id: int
    revision: uuid.UUID
    cache_path: Path | None


def match_lists(run: Run, word_lists: Iterable[WordList]) -> pl.DataFrame:
    """A row for each word and each entry that spells it, in the order of `word_lists`.

    `id` is the word's, `distance` is that of an `EntryMatch`, and the rest is the entry's.
    """
    return _match_versions(run.result, tuple(_get_version(run, each) for each in word_lists))


def find_listed_ids(run: Run, word_lists: Iterable[WordList]) -> pl.Series:
    """The sorted ids of the words that any of the `word_lists` holds."""
    return match_lists(run, word_lists)["id"].unique().sort()


def match_entries_of(list_id: int, matcher: WordMatcher) -> pl.DataFrame:
    """The rows of `match_lists` for one list, and for the words of any `matcher`."""
    entries = Entry.objects.filter(word_list=list_id).order_by("pk")
    rows = list(entries.values_list("word_list", *list(_ENTRY_SCHEMA)[1:]))
    matches = matcher.match([row[1] for row in rows])
    matched = [(match.word_index, match.distance, *rows[match.entry_index]) for match in matches]
    return pl.DataFrame(matched, SCHEMA, orient="row")


def _get_version(run: Run, word_list: WordList) -> _ListVersion:
    path = None
    if word_list.size > MAX_UNCACHED_SIZE:
        path = run.folder / "matches" / f"{word_list.pk}-{word_list.revision.hex}.parquet"
    return _ListVersion(word_list.pk, word_list.revision, path)


@recent(32)
def _match_versions(result: results.Run, versions: tuple[_ListVersion, ...]) -> pl.DataFrame:
    tables = (_match_version(result, version) for version in versions)
    return pl.concat([SCHEMA.to_frame(), *tables], rechunk=True)


@recent(4096)
def _match_version(result: results.Run, version: _ListVersion) -> pl.DataFrame:
    path = version.cache_path
    if path is None:
        return match_entries_of(version.list_id, get_word_matcher(result))
    try:
        return pl.read_parquet(path.read_bytes())
    except (FileNotFoundError, pl.exceptions.PolarsError):
        table = match_entries_of(version.list_id, get_word_matcher(result))
    for outdated in path.parent.glob(f"{version.list_id}-*"):
        outdated.unlink(missing_ok=True)
    with whole_file(path) as file:
        table.write_parquet(file)
    return table
