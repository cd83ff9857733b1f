"""What a page sends: edits that each say what they replace, so that none overwrites unseen."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Edit(NamedTuple):
    """`key` is a word's id or an offset. None stands for no decision, or no correction."""

    key: int
    was: Any
    now: Any


def settle(
    edits: Sequence[Edit], present: Callable[[int], Any], is_retry: bool
) -> tuple[list[Edit], list[Edit]]:
    """Those to make, and those that somebody has overtaken, with what is there as their `now`.

    A retry may find its own work done, if only the answer was lost.
    """
    due, overtaken = [], []
    for edit in edits:
        found = present(edit.key)
        if found == edit.was:
            due += [edit] * (edit.now != found)
        elif not (is_retry and found == edit.now):
            overtaken.append(edit._replace(now=found))
    return due, overtaken
