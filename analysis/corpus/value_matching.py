"""Resolves a typed metadata value or field name to the spelling that the documents use."""

from collections.abc import Sequence

import polars as pl

from analysis.corpus.fields import field_name, plain
from analysis.corpus.variants import SELECTOR, Variants


def match_values(typed_value: str, values: pl.Series, variants: Variants) -> list[str]:
    """Return the distinct `values` that `typed_value` spells in any script, variant form or case.

    An exact match is returned alone: 余靖 and 餘靖 stay distinct if both are in `values`, so a
    link that carries a stored value selects exactly the documents that were counted under it.
    """
    if (values == typed_value).any():
        return [typed_value]
    characters = SELECTOR.sub("", typed_value).strip()
    candidates = pl.DataFrame({"value": values.rename("value")}).with_columns(
        key=pl.col("value").str.replace_all(SELECTOR.pattern, "")
    )
    candidates = candidates.filter(pl.col("key").str.len_chars() == len(characters))
    for index, character in enumerate(characters):
        if candidates.is_empty():
            break
        spellings = list(variants.spellings(character))
        candidates = candidates.filter(pl.col("key").str.slice(index, 1).is_in(spellings))
    return candidates["value"].unique(maintain_order=True).to_list()


def match_field_name(typed_name: str, names: Sequence[str]) -> str | None:
    """Return the one of `names` that `typed_name` refers to, or None.

    In order of precedence: the exact name; the same name in another case, width or script; the
    standard name of a known column heading, such as `author` for 作者.
    """
    if typed_name in names:
        return typed_name
    names_by_key = {plain(name): name for name in reversed(names)}
    keys = pl.Series(list(names_by_key), dtype=pl.String)
    matches = match_values(plain(typed_name), keys, Variants.default())
    return names_by_key.get(matches[0] if matches else field_name(typed_name))
