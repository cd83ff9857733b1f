"""Where a position stands in its edition: `宋史 卷1 1a`, or `卷1 ¶3` where there are no pages."""

import re
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from analysis.corpus.codes import Codes, to_codes
from analysis.corpus.document import Document
from analysis.corpus.frames import documents_to_frame

if TYPE_CHECKING:
    import polars as pl

_PAGE_RANGE = re.compile(r"^(\d\w*)–(\w*)$")


class CitationIndex:
    """Cites offsets into the documents of a stored frame, joined by line ends into `codes`.

    Of the frame it needs `title`, `metadata` and `citations`, and either `start` or `text`.
    Make it once and keep it: it reads the whole text.
    """

    def __init__(self, frame: "pl.DataFrame", codes: Codes) -> None:
        import polars as pl

        if "start" not in frame.columns:
            length = pl.col("text").str.len_chars().cast(pl.Int64) + 1
            frame = frame.with_columns(start=length.cum_sum() - length)
        self._starts = frame["start"].to_numpy().astype(np.int64)
        self._line_ends = np.flatnonzero(codes == ord("\n"))
        self._first_lines = np.searchsorted(self._line_ends, self._starts)
        self._names = frame.select("title", "metadata")
        # Each document opens with a blank citation, so that none inherits its neighbour's page.
        blanks = pl.DataFrame({"offset": self._starts}).with_columns(
            juan=pl.lit(""), page=pl.lit("")
        )
        marks = (
            frame.select("start", "citations")
            .filter(pl.col("citations").list.len() > 0)
            .explode("citations")
            .unnest("citations")
            .select(
                (pl.col("start") + pl.col("offset")).cast(pl.Int64).alias("offset"), "juan", "page"
            )
        )
        self._places = pl.concat([blanks, marks]).sort("offset", maintain_order=True)
        self._offsets = self._places["offset"].to_numpy()

    def locate(self, offsets: ArrayLike) -> "pl.DataFrame":
        """A row an offset: `document` (its index), `title`, `work`, `juan`, `page`, `paragraph`
        (from 1 in each document) and `citation`, the label made of them."""
        import polars as pl

        offsets = np.asarray(offsets, dtype=np.int64)
        documents = np.searchsorted(self._starts, offsets, side="right") - 1
        titles, metadata = self._names[documents]
        title, work, juan, page = map(pl.col, ("title", "work", "juan", "page"))
        name = (
            pl.when((work != "") & (juan != ""))
            .then(work)
            .when(title.str.contains(work, literal=True))
            .then(title)
            .otherwise(work + " " + title)
        )
        label = pl.concat_str(
            name,
            pl.when(juan != "").then("卷" + juan),
            pl.when(page != "").then(page).otherwise("¶" + pl.col("paragraph").cast(pl.String)),
            separator=" ",
            ignore_nulls=True,
        )
        places = self._places[np.searchsorted(self._offsets, offsets, side="right") - 1]
        lines = np.searchsorted(self._line_ends, offsets) - self._first_lines[documents]
        return pl.DataFrame(
            [
                pl.Series("document", documents),
                titles,
                _works(metadata),
                places["juan"],
                places["page"],
                pl.Series("paragraph", lines + 1),
            ]
        ).with_columns(citation=label)

    def labels(self, offsets: ArrayLike) -> "pl.Series":
        return self.locate(offsets)["citation"]


def _works(metadata: "pl.Series") -> "pl.Series":
    """Plain chapters have no other name for their work than that of their folder."""
    distinct = metadata.unique()  # Parsing is slow, and the rows of a sheet repeat their metadata.
    folders = distinct.str.json_path_match("$.folder").str.replace(".*/", "").fill_null("")
    works = distinct.str.json_path_match("$.work")
    works = works.zip_with(works.is_not_null(), folders)
    return metadata.replace(distinct, works).alias("work")


def format_range(first_label: str, last_label: str) -> str:
    """Join two labels without repeating their common start, as in `宋史 卷1 9b–卷2 1a`."""
    if first_label == last_label:
        return first_label
    first_parts, last_parts = first_label.split(" "), last_label.split(" ")
    shared_count = 0
    for first_part, last_part in zip(first_parts[:-1], last_parts[:-1], strict=False):
        if first_part != last_part:
            break
        shared_count += 1
    # A page that was imported from MARKUS or DocuXML is itself a range, such as 1a–2b or 3a–.
    first_parts[-1] = _PAGE_RANGE.sub(r"\1", first_parts[-1])
    last_parts[-1] = _PAGE_RANGE.sub(lambda pages: pages[2] or pages[0], last_parts[-1])
    return f"{' '.join(first_parts)}–{' '.join(last_parts[shared_count:])}"


def cite(document: Document, offset: int) -> str:
    """The label of one position in one document. For many, keep a CitationIndex."""
    index = CitationIndex(documents_to_frame([document]), to_codes(document.text))
    return index.labels([offset]).item()
