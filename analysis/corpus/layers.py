"""The main text, its commentary, or both, as the text to analyse."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from analysis.corpus.document import Citation, Document
from analysis.messages import InputError


def select_layer(documents: Iterable[Document], layer: str) -> list[Document]:
    """One document for each given, in which an analysed note is a paragraph of the text.

    With "both", the notes follow the whole main text, so that it reads on across them and its
    offsets and paragraph numbers stay as they are.
    """
    if layer == "text":
        return list(documents)
    if layer == "commentary":
        return [_append_notes(document, "", []) for document in documents]
    if layer == "both":
        return [_append_notes(d, d.text, d.citations) for d in documents]
    raise InputError("The layer must be text, commentary or both, not {layer}.", layer=layer)


def _append_notes(document: Document, text: str, citations: list[Citation]) -> Document:
    paragraphs, citations = [text] if text else [], list(citations)
    length = len(text) + 1 if text else 0
    offsets = [citation.offset for citation in document.citations]
    for note in document.notes:
        # A note is cited with the character that it follows.
        index = bisect_right(offsets, max(note.offset - 1, 0)) - 1
        place = document.citations[index][1:] if index >= 0 else ("", "")
        if place != (citations[-1][1:] if citations else ("", "")):
            citations.append(Citation(length, *place))
        paragraphs.append(note.text)
        length += len(note.text) + 1
    return replace(document, text="\n".join(paragraphs), citations=citations, notes=[])
