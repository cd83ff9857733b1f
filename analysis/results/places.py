"""Where an offset into a run's text stands: its document, paragraph and citation."""

import numpy as np
import polars as pl

from analysis.corpus import CitationIndex
from analysis.corpus.citations import format_range
from analysis.results.caching import per_run
from analysis.results.run import Run
from analysis.results.stretches import LINE_END


def documents_at(run: Run, offsets: np.ndarray) -> np.ndarray:
    return np.searchsorted(run.documents["start"].to_numpy(), offsets, "right") - 1


@per_run
def line_starts(run: Run) -> np.ndarray:
    """Where each paragraph starts, and then where one more would."""
    return np.r_[0, np.flatnonzero(run.codes == LINE_END) + 1, len(run.codes) + 1]


def paragraphs(run: Run, start: int, end: int) -> list[tuple[int, str]]:
    """The start and the text of each whole paragraph from that of `start` to that of `end`."""
    starts = line_starts(run)
    low, high = starts.searchsorted([start, min(end, len(run.codes))], "right") - 1
    return [(int(starts[i]), run.text(starts[i], starts[i + 1] - 1)) for i in range(low, high + 1)]


def places(
    run: Run,
    offsets: np.ndarray,
    noted: np.ndarray | bool = False,
    *,
    ends: np.ndarray | None = None,
) -> pl.DataFrame:
    """`document` (its title), `citation` and `position` (code points into the document).

    Where `noted`, the offset is that of a note, which is cited with the character that it follows.
    With `ends`, each row is the span from its offset to its end, and a span that crosses a page or
    a paragraph is cited as a range.
    """
    documents = run.documents.select("title", "start")[documents_at(run, offsets)]
    follows = noted & (offsets > 0) & (run.codes[offsets - 1] != LINE_END)
    first_offsets = offsets - follows
    citations = _cite_offsets(run, first_offsets)
    if ends is not None:
        changes = _citations(run)[1]
        next_changes = np.append(changes, np.inf)[changes.searchsorted(first_offsets, "right")]
        rows = np.flatnonzero((ends > offsets) & (ends > next_changes))
        label_pairs = zip(citations.gather(rows), _cite_offsets(run, ends[rows] - 1), strict=True)
        ranges = pl.Series([format_range(*pair) for pair in label_pairs], dtype=pl.String)
        citations = citations.scatter(rows, ranges)
    return documents.select(
        document="title", citation=citations, position=pl.Series(offsets) - pl.col("start")
    )


def _cite_offsets(run: Run, offsets: np.ndarray) -> pl.Series:
    index, changes = _citations(run)
    # Neighbouring offsets mostly share a citation, which is then put into words only once.
    spans = np.searchsorted(changes, offsets, "right") - 1
    differs = np.diff(spans, prepend=-1) != 0
    return index.labels(changes[spans[differs]]).gather(np.cumsum(differs) - 1)


def placed(run: Run, column: str) -> pl.DataFrame:
    """All the "notes" or "citations", each with its `document` and its `offset` in the run."""
    return (
        run.documents.select(pl.row_index("document"), "start", column)
        .explode(column, empty_as_null=False)
        .unnest(column)
        .with_columns(pl.col("offset") + pl.col("start"))
        .drop("start")
    )


@per_run
def _citations(run: Run) -> tuple[CitationIndex, np.ndarray]:
    """The index, and the offsets at which a citation may change."""
    pages = placed(run, "citations")["offset"].to_numpy()
    changes = np.concatenate([line_starts(run)[:-1], pages])
    return CitationIndex(run.documents, run.codes), np.sort(changes)
