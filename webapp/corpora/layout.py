"""A document set out for the page: its text in pieces, with citations and commentary between."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from analysis.corpus import Document

PAGE_CHARACTERS = 12_000


class Piece(NamedTuple):
    kind: str  # text, match, glyph, note or citation
    text: str = ""
    juan: str = ""
    page: str = ""


def page_starts(text: str) -> list[int]:
    """Pages end with a paragraph, unless one is longer than a page."""
    starts = [0]
    while len(text) - starts[-1] > 2 * PAGE_CHARACTERS:
        earliest = starts[-1] + PAGE_CHARACTERS
        starts.append(text.find("\n", earliest, earliest + PAGE_CHARACTERS) + 1 or earliest)
    return starts


def paragraphs(document: Document, start: int, end: int, pattern: str = "") -> list[list[Piece]]:
    """The stretch from `start` to `end`, with the matches of `pattern` marked."""
    result: list[list[Piece]] = [[]]
    matches = re.finditer(pattern, document.text) if pattern else ()
    marked = {offset for match in matches for offset in range(*match.span())}
    insertions = _insertions(document, start, end)
    for offset in range(start, end):
        result[-1] += insertions.get(offset, ())
        character = document.text[offset]
        if character == "\n":
            result.append([])
        elif character in document.glyphs:
            result[-1].append(Piece("glyph", document.glyphs[character]))
        else:
            result[-1].append(Piece("match" if offset in marked else "text", character))
    if end == len(document.text):
        result[-1] += insertions.get(end, ())
    return [list(_joined(pieces)) for pieces in result if pieces]


def _insertions(document: Document, start: int, end: int) -> dict[int, list[Piece]]:
    """What is printed before the character at each offset. A page opens with its citation."""
    insertions: dict[int, list[Piece]] = {}
    glyphs = {ord(character): name for character, name in document.glyphs.items()}
    for offset, text in document.notes:
        if start <= offset <= end:
            insertions.setdefault(offset, []).append(Piece("note", text.translate(glyphs)))
    first = max(bisect_right(document.citations, start, key=lambda c: c.offset) - 1, 0)
    shown_juan = ""
    for offset, juan, page in document.citations[first:]:
        if offset >= end:
            break
        piece = Piece("citation", juan="" if juan == shown_juan else juan, page=page)
        if piece.juan or piece.page:
            insertions.setdefault(max(offset, start), []).append(piece)
        shown_juan = juan
    return insertions


def _joined(pieces: list[Piece]) -> Iterator[Piece]:
    for kind, run in groupby(pieces, key=lambda piece: piece.kind):
        if kind in ("text", "match"):
            yield Piece(kind, "".join(piece.text for piece in run))
        else:
            yield from run
