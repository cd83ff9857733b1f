"""A passage as HTML. A page has thousands of parts, which is too many for a template.

p[data-at]                 a paragraph; apart from .note and .cite, its text is the run's own
small.note[data-start]     commentary, with its offset in the searchable text
span.w[data-word]          a word, with its id, which is negative if only a correction made it
i.b[data-at][data-p]       the boundary before an offset; .cut if the text is cut there, .faint if
                           it hardly could be, .fixed if a person said so, .first after punctuation
"""

import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from analysis.results import NOT_A_WORD
from analysis.results.reading.boundaries import Boundary
from analysis.results.reading.passage import Passage, inner_places
from webapp.reader.place import Highlight

# Citations that are closer than this would be printed over each other in the margin.
LINE = 48


class Dress(NamedTuple):
    """What is laid over the text: corrections by offset, and by word its class and its kind."""

    units: str
    highlight: Highlight
    corrections: Mapping[int, bool]
    kinds: Mapping[int, tuple[str, str]]


def markup(passage: Passage, dress: Dress) -> SafeString:
    highlight = dress.highlight
    start, end = passage.start, passage.start + len(passage.text)
    characters = list(_characters(passage.text, start, highlight.span, passage.glyphs))
    # What stands before each offset, in the order in which it is appended.
    before: dict[int, str] = defaultdict(str)
    tokens = zip(*(column.tolist() for column in passage.tokens), strict=True)
    words = [token for token in tokens if token[2] != NOT_A_WORD]
    for _, stop, _ in words:
        before[min(stop, end)] += "</span>"
    for note in passage.notes:
        text = "".join(_characters(note.text, note.start, highlight.span, passage.glyphs))
        before[note.offset] += (
            f'<small class="note" role="note" data-start="{note.start}">{text}</small>'
        )
    for offset, html in _boundaries(passage, [first for first, _, _ in words], dress):
        before[offset] += html
    for offset, label in _margin(passage).items():
        before[offset] += f'<span class="cite">{escape(label)}</span>'
    for first, _, word in words:
        style, kind = dress.kinds.get(word, ("", ""))
        classes = " ".join(filter(None, ["w", "sought" * (word == highlight.word), style]))
        title = kind and f' title="{escape(kind)}"'
        before[first] += f'<span class="{classes}" data-word="{word}"{title}>'

    parts = [f'<p data-at="{start}">']
    for offset, character in enumerate(characters, start):
        parts.append(before.get(offset, ""))
        if passage.text[offset - start] != "\n":
            parts.append(character)
        elif offset + 1 < end or end in before:
            parts.append(f'</p><p data-at="{offset + 1}">')
    return mark_safe("".join([*parts, before[end], "</p>"]))


def _characters(text: str, start: int, marked: range, glyphs: dict[str, str]) -> Iterator[str]:
    for offset, character in enumerate(text, start):
        html = escape(character)
        if character in glyphs:
            said = escape(glyphs[character])
            html = f'<span class="glyph" title="{said}" data-glyph="{said}">{html}</span>'
        elif is_rare(character):
            html = f'<span class="rare" title="U+{ord(character):04X}">{html}</span>'
        yield f"<mark>{html}</mark>" if offset in marked else html


def is_rare(character: str) -> bool:
    """Whether common fonts may lack it: it is beyond the basic Han block, or for private use."""
    in_extension = character > "\uffff" or "\u3400" <= character <= "\u4dbf"
    return in_extension or unicodedata.category(character) == "Co"


def _boundaries(passage: Passage, starts: list[int], dress: Dress) -> Iterator[tuple[int, str]]:
    noticed = {boundary.offset: boundary for boundary in passage.boundaries}
    openings = [start for start in starts if start not in noticed]
    clause = None
    for offset in sorted({*noticed, *inner_places(passage, dress.units)}):
        boundary, is_fixed = noticed.get(offset), offset in dress.corrections
        _, probability, is_cut = boundary or Boundary(offset, 0.0, False)
        previous, clause = clause, bisect_right(openings, offset)
        classes = (f"b p{round(probability * 10)}" if boundary else "b faint") + " cut" * is_cut
        classes += " doubt" * bool(boundary and boundary.is_doubtful)
        classes += " fixed" * is_fixed + " first" * (clause != previous)
        figure = f' data-p="{probability:.2f}"' if boundary else ""
        yield offset, f'<i class="{classes}" data-at="{offset}"{figure}></i>'


def _margin(passage: Passage) -> dict[int, str]:
    """Juan and pages by offset; where an edition has no pages, the numbers of its paragraphs."""
    labels: dict[int, str] = {}
    last = None
    for offset, juan, page in passage.citations:
        since = (
            "\n" if last is None else passage.text[last - passage.start : offset - passage.start]
        )
        if len(since) >= LINE or "\n" in since:
            labels[offset], last = f"{juan and '卷' + juan} {page}".strip(), offset
    lines = passage.text.split("\n")
    if (len(lines) > 1 or passage.continues) and not any(each.page for each in passage.citations):
        offset = passage.start
        for number, line in enumerate(lines, passage.first_paragraph):
            if line:
                labels[offset] = f"{labels.get(offset, '')} ¶{number}".strip()
            offset += len(line) + 1
    return labels
