"""What changed from one run to another: words gained and lost, and passages cut differently."""

from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.discovery.corrections import locate
from analysis.results.places import documents_at, line_starts, places
from analysis.results.run import Run
from analysis.results.stretches import ranges, stretches


class Recuts(NamedTuple):
    """The shortest stretches that two runs cut differently, each between cuts that they share.

    Offsets are the later run's; adding `shifts` gives the earlier one's. `documents` counts
    those that both runs read, since no others can be compared.
    """

    starts: np.ndarray
    ends: np.ndarray
    shifts: np.ndarray
    documents: int

    def some(self, which: slice | np.ndarray) -> "Recuts":
        return Recuts(self.starts[which], self.ends[which], self.shifts[which], self.documents)


def words_only_in(run: Run, other: Run) -> pl.DataFrame:
    """The rows of the dictionary that are ranked in `run` and not in `other`, commonest first."""
    own, others = (each.dictionary.filter(pl.col("rank").is_not_null()) for each in (run, other))
    keys = others["key"]
    if not run.priors["variants"].equals(other.priors["variants"]):
        keys = pl.Series(run.variants.fold_all(others["word"].to_list()), dtype=pl.String)
    return own.filter(~pl.col("key").is_in(keys.implode())).sort(-pl.col("count"), "id")


def recuts(earlier: Run, later: Run) -> Recuts:
    """Documents are paired by their text, so the runs need not have read quite the same."""
    documents = later.documents.select("start", "end", "sha256").join(
        earlier.documents.select("sha256", was="start").unique("sha256", keep="first"),
        on="sha256",
        how="left",
        maintain_order="left",
    )
    shifts = (documents["was"] - documents["start"]).fill_null(0).to_numpy()
    old, new = _cuts(earlier), _cuts(later)
    if not earlier.documents["sha256"].equals(later.documents["sha256"]):
        starts, ends, was = documents.drop_nulls().select("start", "end", "was").to_numpy().T
        aligned = new.copy()
        aligned[ranges(starts, ends - starts)] = old[ranges(was, ends - starts)]
        old = aligned
    shared = np.flatnonzero(old & new)
    following = np.unique(shared.searchsorted(np.flatnonzero(old != new)))
    starts, ends = shared[following - 1], shared[following]
    return Recuts(starts, ends, shifts[documents_at(later, starts)], documents["was"].count())


def deliberate_first(earlier: Run, later: Run, found: Recuts) -> Recuts:
    """Corrected passages, then those with a newly known or forbidden word, then side effects."""
    corrected = np.concatenate(locate(later.corrections, later.codes)[0])
    known = later.dictionary.filter("known").join(
        earlier.dictionary.filter("known"), on="key", how="anti"
    )
    barred = earlier.dictionary.filter(
        pl.col("key").is_in(later.variants.fold_all(later.forbidden))
    )

    def holding(offsets: np.ndarray, shifts: np.ndarray | int = 0) -> np.ndarray:
        low, high = np.sort(offsets).searchsorted([found.starts + shifts, found.ends + shifts])
        return low < high

    def tokens(run: Run, words: pl.DataFrame) -> np.ndarray:
        return run.tokens.starts[np.isin(run.tokens.words, words["id"].to_numpy(), kind="table")]

    listed = holding(tokens(later, known)) | holding(tokens(earlier, barred), found.shifts)
    return found.some(np.lexsort([~listed, ~holding(corrected)]))


def recut_texts(later: Run, found: Recuts) -> pl.Series:
    return stretches(later.codes, found.starts, found.ends)


def recut_lines(earlier: Run, later: Run, found: Recuts, context: int = 8) -> pl.DataFrame:
    """`citation`, `left`, the tokens `before` and `after`, `right`, and where each one stands."""
    rows = []
    for start, end, shift in zip(*(column.tolist() for column in found[:3]), strict=True):
        left = later.text(max(start - context, 0), start).rpartition("\n")[2]
        right = later.text(end, end + context).partition("\n")[0]
        before, after = _tokens(earlier, start + shift, end + shift), _tokens(later, start, end)
        rows.append((left, before, after, right, start, end, start + shift, end + shift))
    text, tokens = pl.String(), pl.List(pl.String)
    schema = pl.Schema([("left", text), ("before", tokens), ("after", tokens), ("right", text)])
    schema.update(dict.fromkeys(("start", "end", "earlier_start", "earlier_end"), pl.Int64()))
    cited = places(later, found.starts, ends=found.ends).select("citation")
    return cited.hstack(pl.DataFrame(rows, schema, orient="row"))


def _cuts(run: Run) -> np.ndarray:
    """For each offset, and the end, whether a token or a line starts or ends there."""
    cuts = np.zeros(len(run.codes) + 1, bool)
    lines = line_starts(run)[1:-1]
    for offsets in (run.tokens.starts, run.tokens.ends, lines - 1, lines, [0, -1]):
        cuts[offsets] = True
    return cuts


def _tokens(run: Run, start: int, end: int) -> list[str]:
    starts, ends, _ = run.tokens.between(start, end)
    return list(map(run.text, starts.tolist(), ends.tolist()))
