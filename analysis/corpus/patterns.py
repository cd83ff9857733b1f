"""Forbidden entries with wildcards, such as `*曰` and `天下*`."""

import re
from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from analysis.corpus.codes import Codes
from analysis.corpus.matching import adapt_to_text, normalize_keys
from analysis.corpus.variants import Variants

_WILDCARD = re.compile("[*＊]+")


def is_pattern(entry: str) -> bool:
    """Whether `entry` has a wildcard and some literal text."""
    return bool(_WILDCARD.search(entry) and _WILDCARD.sub("", entry).strip())


def split_literals(pattern: str) -> list[str]:
    """The texts between the wildcards of `pattern`."""
    return list(filter(None, _WILDCARD.split(pattern)))


def compile_patterns(
    entries: Iterable[str], folded_text: str | Codes, variants: Variants
) -> dict[str, str]:
    """Maps each of the `entries` that is a pattern to a regular expression over dictionary keys.

    A wildcard matches any characters, but together they match at least one: `天下*` matches 天下之
    and not 天下. The literal text is matched in the script of `folded_text`.
    """
    literals = {entry: _WILDCARD.split(entry) for entry in entries if is_pattern(entry)}
    distinct = dict.fromkeys(part for parts in literals.values() for part in parts if part)
    alternatives = {"": ""} | {
        part: f"(?:{'|'.join(map(pl.escape_regex, normalize_keys(spellings, variants)))})"
        for part, spellings in adapt_to_text(distinct, folded_text, variants).items()
    }

    def compile_parts(parts: list[str]) -> str:
        groups = [alternatives[part] for part in parts]
        return "|".join(
            f"^{'.*'.join(groups[:split])}.+{'.*'.join(groups[split:])}$"
            for split in range(1, len(groups))
        )

    return {entry: compile_parts(parts) for entry, parts in literals.items()}


def match_patterns(patterns: Mapping[str, str], keys: Iterable[str]) -> np.ndarray:
    """For each of the `keys`, the index of the first of the compiled `patterns` to match, or -1."""
    column = pl.Series(keys, dtype=pl.String)
    indices = np.full(len(column), -1)
    for index, expression in reversed(list(enumerate(patterns.values()))):
        indices[column.str.contains(expression).to_numpy()] = index
    return indices
