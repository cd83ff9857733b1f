"""The one document type that every reader yields."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Citation(NamedTuple):
    """Where the text stands in its edition, from `offset` up to the next citation."""

    offset: int
    juan: str
    page: str


class Note(NamedTuple):
    """Commentary, printed just before the character at `offset`."""

    offset: int
    text: str


@dataclass(slots=True)
class Document:
    """A reading text without markup, a paragraph a line. Offsets count code points."""

    title: str
    text: str
    metadata: dict[str, str] = field(default_factory=dict)
    citations: list[Citation] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # What the edition says of each private-use character that stands for one outside Unicode.
    glyphs: dict[str, str] = field(default_factory=dict)
