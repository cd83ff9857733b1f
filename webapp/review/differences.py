"""What changed between two runs, narrowed to what holds the text that was searched for."""

from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import polars as pl

from analysis import results
from analysis.drafts import whole_file
from analysis.results import changes
from analysis.results.caching import recent
from analysis.results.word_table import search_pattern
from webapp.runs.models import Run


class Differences:
    def __init__(self, earlier: Run, later: Run, search: str) -> None:
        self.earlier, self.later, self.search = earlier, later, search
        earlier.result  # noqa: B018  It raises DamagedDataError if its directory is missing.
        paths = earlier.result_folder, _kept(earlier, later)
        self.gained, self.lost, self.recuts = _compared(later.result, paths)
        if search:
            pattern = search_pattern(search, later.result.variants)
            holding = pl.col("word").str.contains(pattern)
            self.gained, self.lost = self.gained.filter(holding), self.lost.filter(holding)
            texts = changes.recut_texts(later.result, self.recuts)
            self.recuts = self.recuts.some(texts.str.contains(pattern).to_numpy())

    def lines(self, which: slice) -> pl.DataFrame:
        return changes.recut_lines(self.earlier.result, self.later.result, self.recuts.some(which))

    def table(self, part: str) -> pl.DataFrame:
        if part != "passages":
            return getattr(self, part).select("word", "count", "rank")
        tokens = pl.col("before", "after").list.join(" ")
        return self.lines(slice(None)).select("citation", "left", tokens, "right")


def prepare(earlier: Run, later: Run) -> None:
    """Finds the passages beforehand, which takes longer than a page should."""
    old, new = (results.Run.open(run.result_folder) for run in (earlier, later))
    _recuts(old, new, _kept(earlier, later))


@recent(2)
def _compared(
    later: results.Run, paths: tuple[Path, Path]
) -> tuple[pl.DataFrame, pl.DataFrame, changes.Recuts]:
    earlier = results.Run.open(paths[0])
    gained, lost = changes.words_only_in(later, earlier), changes.words_only_in(earlier, later)
    return gained, lost, _recuts(earlier, later, paths[1])


def _recuts(earlier: results.Run, later: results.Run, path: Path) -> changes.Recuts:
    """`path` is a cache, which is written again if it is missing or fails its CRC."""
    with suppress(OSError, EOFError, ValueError, BadZipFile), np.load(path) as kept:
        return changes.Recuts(kept["starts"], kept["ends"], kept["shifts"], int(kept["documents"]))
    found = changes.deliberate_first(earlier, later, changes.recuts(earlier, later))
    with whole_file(path) as file:
        np.savez(file, **found._asdict())
    return found


def _kept(earlier: Run, later: Run) -> Path:
    return later.folder / "changes" / f"{earlier.key.hex}.npz"
