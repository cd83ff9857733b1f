"""Plain text for other tools: spaced text, keyword lists and a jieba dictionary."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from analysis.drafts import whole_file
from analysis.messages import Progress
from analysis.results.exports.documents import write_documents
from analysis.results.exports.kinds import Kinds, standard_kind
from analysis.results.exports.sentences import STAGE
from analysis.results.exports.tables import word_table
from analysis.results.exports.zips import is_zip
from analysis.results.run import Run
from analysis.results.spaced import SegmentedText

CHARACTERS_AT_ONCE = 1 << 18
_JIEBA_TAGS = {"person": "nr", "place": "ns", "office": "nz", "date": "t"}


def write_spaced(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    write_documents(path, _spaced(run, progress), run.documents["title"], ".txt")


def _spaced(run: Run, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """Spaces many short documents at once, and then parts them."""
    starts, ends = run.documents["start"].to_numpy(), run.documents["end"].to_numpy()
    changes = np.flatnonzero(np.diff(starts // CHARACTERS_AT_ONCE)) + 1
    for low, high in pairwise([0, *changes.tolist(), len(starts)]):
        progress(STAGE, starts[low] / len(run.codes))
        tokens = run.tokens.between(starts[low], ends[high - 1])
        text = str(SegmentedText(run.codes, tokens, run.boundaries))
        # Each token is followed by one space or line end.
        filled = np.append(0, np.cumsum(tokens.ends - tokens.starts + 1))
        cuts = filled[np.searchsorted(tokens.starts, ends[low:high])].tolist()
        yield from enumerate((text[a:b].encode() for a, b in pairwise([0, *cuts])), low)


def write_keywords(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    """In a zip, a list for each kind and one of the other words; otherwise one list of all."""
    untagged = run.dictionary["word"].gather(list(kinds.untagged_ids)).implode()
    table = word_table(run, kinds, with_kind=True).filter(~pl.col("word").is_in(untagged))
    lists = table.group_by(pl.col("kind").fill_null("words"), maintain_order=True).agg("word")
    if not is_zip(path) or lists.is_empty():
        lists = table.select(pl.col("word").implode(), kind=pl.lit("words"))
    write_documents(path, enumerate(map(_lines, lists["word"])), lists["kind"], ".txt")


def write_jieba(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    table = word_table(run, kinds, with_kind=True)
    tags = {
        kind: _JIEBA_TAGS.get(standard_kind(kind) or "", kind if _is_tag(kind) else None)
        for kind in table["kind"].drop_nulls().unique()
    }
    fields = ("word", pl.col("count").clip(1), pl.col("kind").replace(tags))
    lines = table.select(pl.concat_str(fields, separator=" ", ignore_nulls=True)).to_series()
    with whole_file(path) as file:
        file.write(_lines(lines))


def _is_tag(kind: str) -> bool:
    """jieba would take anything but small Latin letters for part of the word."""
    return kind.isascii() and kind.isalpha() and kind.islower()


def _lines(lines: pl.Series) -> bytes:
    return (lines + "\n").str.join()[0].encode()
