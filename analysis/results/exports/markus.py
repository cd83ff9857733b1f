"""The tagged HTML that MARKUS saves and opens."""

import json
from pathlib import Path

import numpy as np
import polars as pl

from analysis.messages import Progress
from analysis.results.exports.documents import write_documents
from analysis.results.exports.escaping import escape, escaped
from analysis.results.exports.kinds import Kinds, tags_by_word
from analysis.results.exports.markup import Marks, cite_paragraphs, marked_up
from analysis.results.exports.zips import is_zip
from analysis.results.places import documents_at, placed
from analysis.results.run import Run
from analysis.results.stretches import scattered

FILE_BYTES = 4_000_000
"""MARKUS advises files under 5 MB, so a longer document is parted between its paragraphs."""

_TYPES = {
    "person": "fullName",
    "place": "placeName",
    "office": "officialTitle",
    "date": "timePeriod",
}
_COLOURS = ("#333399", "#1b6b5a", "#9c3d1e", "#6b3fa0", "#7a5c00", "#005f87")
_PASSAGE = (
    '<span class="passage" type="passage" id="passage{}" title="{}">'
    '<span class="commentContainer" value="{}"><span class="glyphicon glyphicon-comment"'
    ' type="commentIcon" style="display:{}" aria-hidden="true" data-markus-passageid="passage{}">'
    "</span></span>"
)


def write_markus(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    types = tags_by_word(run, kinds, _TYPES)
    tag = pl.format(
        '<span class="markup manual unsolved {}" type="{}" {}_id="">', *[pl.first()] * 3
    )
    start_tags = types.to_frame().select(tag).to_series()
    lines = _passages(run)
    file = _files(run, lines, start_tags) if is_zip(path) else np.zeros(lines.height, int)
    lines = lines.with_columns(file=file).with_columns(number=pl.row_index().over("file"))
    files = lines.group_by("file", maintain_order=True).agg(
        pl.col("start", "document").first(), pl.col("end").last()
    )
    if not is_zip(path) and run.documents.height > 1:
        files = files.with_columns(document=pl.lit(path.stem))
    display = pl.when(pl.col("comments") == "[]").then(pl.lit("none")).otherwise(pl.lit("inline"))
    passage = pl.format(
        _PASSAGE, "number", escaped("citation"), escaped("comments"), display, "number"
    )
    pieces = marked_up(
        run,
        progress,
        files=files["start"].to_numpy(),
        opening=[Marks.of(files, "start", _head(types)), Marks.of(lines, "start", passage)],
        closing=[Marks.of(lines, "end", "\n\n</span>"), Marks.of(files, "end", "</pre></div>\n")],
        token_tags=(start_tags, pl.repeat("</span>", len(types), eager=True)),
    )
    write_documents(path, pieces, files["document"], ".html")


def _passages(run: Run) -> pl.DataFrame:
    """The paragraphs, each with its place and with its commentary as MARKUS's `comments`."""
    lines, notes = cite_paragraphs(run), placed(run, "notes")
    owners = lines["start"].search_sorted(notes["offset"], "right") - 1
    noted = notes.group_by(owner=owners).agg("text")
    comments = [json.dumps(texts, ensure_ascii=False) for texts in noted["text"].to_list()]
    column = scattered(pl.Series(comments, dtype=pl.String), noted["owner"], lines.height)
    return lines.with_columns(comments=column.fill_null("[]"))


def _files(run: Run, lines: pl.DataFrame, start_tags: pl.Series) -> np.ndarray:
    """The file of each paragraph, by a generous estimate of its bytes."""
    starts = lines["start"].to_numpy()
    tag_bytes = (start_tags.str.len_bytes() + len("</span>")).fill_null(0).to_numpy()
    tags = np.append(0, np.cumsum(tag_bytes[run.tokens.words]))
    firsts = np.searchsorted(run.tokens.starts, np.append(starts, len(run.codes)))
    text = 4 * (pl.col("end") - pl.col("start")) + 2 * pl.col("comments").str.len_bytes()
    sizes = lines.select(text).to_series().to_numpy() + np.diff(tags[firsts]) + 2 * len(_PASSAGE)

    files, filled = [], 0
    opens = np.diff(documents_at(run, starts), prepend=-1) > 0
    for size, opens_document in zip(sizes.tolist(), opens.tolist(), strict=True):
        files.append(opens_document or filled + size > FILE_BYTES)
        filled = size if files[-1] else filled + size
    return np.cumsum(files)


def _head(types: pl.Series) -> pl.Expr:
    """MARKUS knows its own four types, and makes a button for each other that is declared."""
    buttons = {
        name: {
            "color": _COLOURS[number % len(_COLOURS)],
            "buttonName": "".join(c if c.isascii() else f"&#({ord(c)});" for c in name),
            "visible": True,
            "status": "bordered",
        }
        for number, name in enumerate(
            sorted(set(types.drop_nulls().unique()) - set(_TYPES.values()))
        )
    }
    return pl.format(
        '<div class="doc" markupfullname="false" markuppartialname="false" markupnianhao="false"'
        ' markupofficaltitle="false" markupplacename="false" filename="{}" tag="{}">'
        '<pre contenteditable="false" dir="ltr">',
        escaped("document"),
        pl.lit(escape(json.dumps(buttons))),
    )
