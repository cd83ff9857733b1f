"""The kinds that users give to words: person, place, office, date or any other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.corpus import match_entries
from analysis.results.exports.escaping import xml_name
from analysis.results.run import Run


@dataclass(frozen=True)
class Kinds:
    """The kind of each word, in any spelling. The words with `untagged_ids` get no tag at all."""

    by_word: Mapping[str, str]
    untagged_ids: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.by_word)


_NAMES = {
    "person": "person people name fullname personname persname nr 人名 人物",
    "place": "place placename locname location ns 地名",
    "office": "office officialtitle 官名 官職 官职 職官 职官",
    "date": "date time timeperiod reign t 時間 时间 日期 年號 年号",
}
_STANDARD = {name: kind for kind, names in _NAMES.items() for name in names.split()}


def kinds_by_word(run: Run, kinds: Kinds) -> pl.Series:
    """The kind of each word id, or null. A last null serves NOT_A_WORD, which is -1."""
    by_word = {word: kind.strip() for word, kind in kinds.by_word.items() if kind.strip()}
    entries = match_entries(by_word, run.dictionary["word"].to_list(), run.variants)
    entries[run.dictionary["forbidden"].to_numpy()] = entries[list(kinds.untagged_ids)] = -1
    return pl.Series([*by_word.values(), None], dtype=pl.String).gather(np.append(entries, -1))


def standard_kind(kind: str) -> str | None:
    """person, place, office or date, if `kind` is one of their names in this or another tool."""
    return _STANDARD.get(kind.lower())


def tags_by_word(run: Run, kinds: Kinds, names: Mapping[str, str], prefix: str = "") -> pl.Series:
    """Like `kinds_by_word`, as names fit for XML. With no kinds, every word found is a "term".

    A standard kind has its name in `names`, and any other has `prefix` before it.
    """
    if kinds:
        found = kinds_by_word(run, kinds)
    else:
        is_term = pl.col("rank").is_not_null() & ~pl.col("id").is_in(list(kinds.untagged_ids))
        terms = run.dictionary.select(pl.when(is_term).then(pl.lit("term")))
        found = terms.to_series().extend_constant(None, 1)
    return found.replace(
        {
            kind: names.get(standard_kind(kind) or "") or prefix + xml_name(kind)
            for kind in found.drop_nulls().unique()
        }
    )
