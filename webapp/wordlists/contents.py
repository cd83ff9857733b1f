"""A list's entries as a table, for work on all of them at once."""

import uuid
from functools import lru_cache

import polars as pl

from analysis.corpus import Variants
from analysis.results.word_table import search_pattern
from webapp.wordlists.models import Entry, WordList

SCHEMA = pl.Schema({"id": pl.Int64, "word": pl.String, "kind": pl.String, "note": pl.String})


def table(word_list: WordList) -> pl.DataFrame:
    """id, word, kind and note, in the order in which the words were added."""
    return _table(word_list.pk, word_list.revision)


@lru_cache(maxsize=8)
def _table(list_id: int, revision: uuid.UUID) -> pl.DataFrame:
    rows = list(Entry.objects.filter(word_list=list_id).order_by("pk").values_list(*SCHEMA))
    return pl.DataFrame({name: [row[i] for row in rows] for i, name in enumerate(SCHEMA)}, SCHEMA)


def search(word_list: WordList, text: str, variants: Variants) -> pl.DataFrame:
    return table(word_list).filter(pl.col("word").str.contains(search_pattern(text, variants)))
