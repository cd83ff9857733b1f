"""The concordance's matching for thousands of strings in one pass over the text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.corpus.codes import CODE_POINTS, to_codes
from analysis.results.concordance.strings import (
    SPACES,
    get_spelling_codes,
    normalize_query,
    past_selectors,
    skip_spaces,
)
from analysis.results.run import Run

_CHUNK_SIZE = 1 << 22
_CODE_BITS = 21
_HIT_SCHEMA = pl.Schema({"start": pl.Int64, "end": pl.Int64, "query": pl.Int64})


class _TrieLevel(NamedTuple):
    """`edges` has `node`, `code` and `child`. `terminals` has the `node` where a `query` ends."""

    edges: pl.DataFrame
    terminals: pl.DataFrame


def search_many(run: Run, queries: Sequence[str]) -> pl.DataFrame:
    """The `start` and `end` of each hit that `search` finds outside the commentary.

    `query` is the index into `queries`. Rows are in no particular order.
    """
    levels = list(_build_trie(run, [normalize_query(query) for query in queries]))
    hits = [pl.DataFrame(schema=_HIT_SCHEMA)]
    is_first_code = np.zeros(CODE_POINTS, bool)
    is_first_code[levels[0].edges["code"].to_numpy() if levels else []] = True
    for low in range(0, len(run.codes), _CHUNK_SIZE):
        starts = low + np.flatnonzero(is_first_code[run.codes[low : low + _CHUNK_SIZE]])
        active = pl.DataFrame({"start": starts, "end": starts, "node": np.zeros_like(starts)})
        for level in levels:
            active = _advance(run.codes, active, level.edges)
            if active.is_empty():
                break
            hits.append(active.join(level.terminals, on="node").select(_HIT_SCHEMA.names()))
    return pl.concat(hits)


def _build_trie(run: Run, queries: list[str]) -> Iterator[_TrieLevel]:
    """A level for each character. A character has an edge for each of its spellings."""
    codes = to_codes("".join(queries)).astype(np.int64)
    lengths = np.fromiter(map(len, queries), np.int64, len(queries))
    offsets = np.cumsum(lengths) - lengths
    characters = np.unique(codes)
    forms = [get_spelling_codes(run, chr(code)).tolist() for code in characters.tolist()]
    spellings = pl.DataFrame(
        {"character": characters, "code": pl.Series(forms, dtype=pl.List(pl.UInt32))}
    ).explode("code")

    indices = np.flatnonzero(lengths)
    nodes = np.zeros_like(indices)
    for depth in range(lengths.max(initial=0)):
        keys = nodes << _CODE_BITS | codes[offsets[indices] + depth]
        keys, nodes = np.unique(keys, return_inverse=True)
        parents, labels = np.divmod(keys, 1 << _CODE_BITS)
        edges = pl.DataFrame({"node": parents, "character": labels, "child": np.arange(len(keys))})
        is_last = lengths[indices] == depth + 1
        terminals = pl.DataFrame({"node": nodes[is_last], "query": indices[is_last]})
        yield _TrieLevel(edges.join(spellings, on="character").drop("character"), terminals)
        indices, nodes = indices[~is_last], nodes[~is_last]


def _advance(codes: np.ndarray, active: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """Extends each partial match in `active` by the character at its `end`."""
    active = active.filter(pl.col("end") < len(codes))
    active = active.with_columns(code=codes[active["end"].to_numpy()])
    active = active.join(edges, on=["node", "code"])
    ends = active["end"].to_numpy() + 1
    is_space = np.isin(active["code"].to_numpy(), SPACES)
    ends[is_space] = skip_spaces(codes, ends[is_space])
    ends[~is_space] = past_selectors(codes, ends[~is_space])
    return active.select("start", end=ends, node="child")
