"""Boundaries that people have forced or barred, kept by paragraph for all the runs of a scope."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from django.db import transaction

from analysis.results import Correction
from analysis.results.places import paragraphs
from webapp.runs.edits import Edit, settle
from webapp.runs.models import CorrectedParagraph, Run
from webapp.wordlists.models import ReviewScope


def of_scope(scope: ReviewScope) -> list[Correction]:
    return [
        Correction(row.text, offset, row.boundaries[str(offset)])
        for row in scope.corrected_paragraphs.order_by("pk")
        for offset in sorted(map(int, row.boundaries))
    ]


def compute_revision(scope: ReviewScope) -> str:
    """A digest that changes whenever the scope's corrections do."""
    rows = scope.corrected_paragraphs.order_by("pk").values_list("sha256", "boundaries")
    return _digest(json.dumps(list(rows), sort_keys=True))


def between(run: Run, start: int, end: int) -> dict[int, bool]:
    """By offset into the run, those in the paragraphs that this stretch touches."""
    lines = [(first, _digest(text)) for first, text in paragraphs(run.result, start, end)]
    rows = CorrectedParagraph.objects.filter(scope=run.scope_id, sha256__in=dict(lines).values())
    stored = dict(rows.values_list("sha256", "boundaries"))
    return {
        first + int(offset): boundary
        for first, key in lines
        for offset, boundary in stored.get(key, {}).items()
    }


def correct(run: Run, edits: Sequence[Edit], is_retry: bool = False) -> list[Edit]:
    """Makes the edits, all or none, and returns those that somebody has overtaken.

    Raises ValueError unless they are all inside one paragraph.
    """
    offsets = [edit.key for edit in edits]
    ((start, text),) = paragraphs(run.result, min(offsets), max(offsets))
    if not start < min(offsets) <= max(offsets) < start + len(text):
        raise ValueError("A boundary lies between two characters.")
    with transaction.atomic():
        row = _row(run.scope, text)
        due, overtaken = settle(edits, lambda at: row.boundaries.get(str(at - start)), is_retry)
        if not overtaken:
            marks = row.boundaries | {str(edit.key - start): edit.now for edit in due}
            row.boundaries = {offset: mark for offset, mark in marks.items() if mark is not None}
            row.save(update_fields=["boundaries"])
        if not row.boundaries:
            row.delete()
    return overtaken


def adopt(scope: ReviewScope, corrections: Iterable[Correction]) -> None:
    marks: dict[str, dict[str, bool]] = {}
    for text, offset, boundary in corrections:
        if 0 < offset < len(text):
            marks.setdefault(text, {})[str(offset)] = boundary
    CorrectedParagraph.objects.bulk_create(
        CorrectedParagraph(scope=scope, sha256=_digest(text), text=text, boundaries=boundaries)
        for text, boundaries in marks.items()
    )


def _row(scope: ReviewScope, text: str) -> CorrectedParagraph:
    rows = CorrectedParagraph.objects.select_for_update()
    return rows.get_or_create(scope=scope, sha256=_digest(text), defaults={"text": text})[0]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
