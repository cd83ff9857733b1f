"""A span of the text or of its commentary with its citation, to paste into a paper."""

import json
from typing import NamedTuple

import numpy as np

from analysis.corpus.citations import format_range
from analysis.corpus.codes import from_codes
from analysis.results.places import documents_at, places
from analysis.results.reading.sentence_bounds import expand_to_sentence
from analysis.results.run import Run
from analysis.results.searchable import printed_at, searchable
from analysis.results.stretches import LINE_END

MAX_QUOTATION = 5_000


class Quotation(NamedTuple):
    text: str
    citation: str
    layer: str
    """What `text` is: `text`, `commentary`, or `both` with the commentary in parentheses."""


class _Segment(NamedTuple):
    """A span of the searchable text that is all main text, or all in one note."""

    start: int
    end: int
    is_note: bool


def quote_span(
    run: Run, start: int, end: int | None = None, *, whole_sentence: bool = False
) -> Quotation:
    """Quote from the character at `start` to that before `end`, offsets into the searchable text.

    Without `end`, or with `whole_sentence`, quote the sentence around them. Commentary is included
    only if `start` or `end` is in a note.
    """
    codes = searchable(run).codes
    if start >= len(codes) or start == len(run.codes):
        start = len(run.codes) - 1
    if end is None or whole_sentence:
        if start and codes[start] == LINE_END and codes[start - 1] != LINE_END:
            start -= 1
        start, end = expand_to_sentence(run, start, min(max(end or 0, start + 1), len(codes)))
    segments = _truncate(_split_segments(run, start, min(end, len(codes))))

    edges = (segments[0].start, segments[-1].end - 1)
    offsets = np.array([printed_at(run, edge) for edge in edges])
    noted = np.array([segments[0].is_note, segments[-1].is_note])
    citation = format_range(*places(run, offsets, noted)["citation"])

    layer = "commentary" if run.settings.layer == "commentary" else "text"
    if any(segment.is_note for segment in segments):
        layer = "commentary" if all(segment.is_note for segment in segments) else "both"
    note_format = "（{}）" if layer == "both" else "{}\n"
    text = "".join(
        (note_format if is_note else "{}").format(from_codes(codes[low:high]))
        for low, high, is_note in segments
    )
    return Quotation(text.translate(_describe_glyphs(run, offsets)).strip(), citation, layer)


def _split_segments(run: Run, start: int, end: int) -> list[_Segment]:
    """Return what is printed from `start` to `end`, in order: at least the character at `start`."""
    text, last = searchable(run), max(end - 1, 0)
    starts_in_note, ends_in_note = start > len(run.codes), last > len(run.codes)
    low, high = printed_at(run, start), printed_at(run, last) + (not ends_in_note)
    segments = []
    if starts_in_note or ends_in_note:
        # A note is printed before the character at its anchor. Documents have the anchor -1.
        first_part, last_part = text.parts_at(np.array([start, last]))
        first_part = first_part if starts_in_note else text.anchors.searchsorted(start, "right")
        end_part = last_part + 1 if ends_in_note else text.anchors.searchsorted(last, "right")
        for part in range(first_part, end_part):
            anchor = int(text.anchors[part])
            note_start = max(text.starts[part], start if starts_in_note else 0)
            note_end = min(text.ends[part], end) if ends_in_note else text.ends[part]
            segments += [_Segment(low, anchor, False), _Segment(note_start, note_end, True)]
            low = anchor
    segments.append(_Segment(low, min(high, len(run.codes)), False))
    nonempty = [segment for segment in segments if segment.start < segment.end]
    return nonempty or [_Segment(start, start + 1, starts_in_note)]


def _truncate(segments: list[_Segment]) -> list[_Segment]:
    """Return the first `MAX_QUOTATION` characters of `segments`."""
    truncated, remaining = [], MAX_QUOTATION
    for start, end, is_note in segments:
        if remaining > 0:
            truncated.append(_Segment(start, min(end, start + remaining), is_note))
        remaining -= end - start
    return truncated


def _describe_glyphs(run: Run, offsets: np.ndarray) -> dict[int, str]:
    """Return a translation table for the described glyphs of the documents at `offsets`."""
    table: dict[int, str] = {}
    for document in documents_at(run, offsets).tolist():
        descriptions = json.loads(run.documents["glyphs"][document])
        table |= {
            ord(glyph): f"[{text}]" for glyph, text in descriptions.items() if len(glyph) == 1
        }
    return table
