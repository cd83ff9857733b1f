"""How many of a search's hits are in commentary, so that a total can say so."""

from typing import NamedTuple

import numpy as np

from analysis.results.concordance import Hits, search
from analysis.results.run import Run
from analysis.results.searchable import searchable

LAYERS = ("text", "commentary")


class HitCount(NamedTuple):
    total: int
    in_commentary: int | None
    """None in a run of the layer `both`, which does not record where its commentary starts."""


def count_hits(hits: Hits) -> HitCount:
    mask = get_commentary_mask(hits)
    return HitCount(len(hits), None if mask is None else int(mask.sum()))


def count_in_notes(run: Run, text: str) -> int:
    """Count the occurrences of `text` in the notes, which the dictionary's counts leave out."""
    has_notes = len(searchable(run).codes) > len(run.codes)
    return int(search(run, text).in_commentary.sum()) if has_notes else 0


def get_commentary_mask(hits: Hits) -> np.ndarray | None:
    """Return which `hits` are in commentary, or None if that is unknown; see `HitCount`."""
    layer = hits.run.settings.layer
    return None if layer == "both" else hits.in_commentary | (layer == "commentary")


def select_layer_hits(hits: Hits, layer: str) -> Hits:
    """Return the `hits` in `layer`, one of `LAYERS`. All are returned if their layer is unknown."""
    mask = get_commentary_mask(hits)
    return hits if mask is None else hits[mask == (layer == "commentary")]
