"""Stretches of the text with some words marked, for `explore/_marked.html`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analysis.results import Run


def marked(
    run: "Run", start: int, end: int, spans: Iterable[tuple[int, int]]
) -> list[tuple[str, bool]]:
    """The stretch in pieces, each with whether it is one of the `spans`, which are in order."""
    pieces = []
    for first, last in spans:
        first = max(first, start)  # Spans may overlap.
        pieces += [(run.text(start, first), False), (run.text(first, last), True)]
        start = last
    return [*pieces, (run.text(start, end), False)]
