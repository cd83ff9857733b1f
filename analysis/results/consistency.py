"""Consistency checks for a run of format 1, which has no checksums."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from analysis.corpus.codes import CODE_POINTS, from_codes
from analysis.discovery.segmentation import NOT_A_WORD


def find_inconsistent_file(fields: Mapping[str, Any]) -> str | None:
    """The name of an array that contradicts the other `fields` of a `Run`, if any does."""
    codes, boundaries, documents = fields["codes"], fields["boundaries"], fields["documents"]
    starts, ends, words = fields["tokens"]
    if len(codes) != documents["end"][-1] or codes.max() >= CODE_POINTS:
        return "codes.npy"
    for start, end, expected in documents.select("start", "end", "sha256").iter_rows():
        text = from_codes(codes[start:end]).encode(errors="surrogatepass")
        if hashlib.sha256(text).hexdigest() != expected:
            return "codes.npy"
    if starts[0] < 0 or np.any(starts[1:] <= starts[:-1]):
        return "token-starts.npy"
    if np.any(ends <= starts) or np.any(ends[:-1] > starts[1:]) or ends[-1] > len(codes):
        return "token-ends.npy"
    counts = fields["dictionary"]["count"].to_numpy()
    if words.min() < NOT_A_WORD or words.max() >= len(counts):
        return "token-words.npy"
    if np.any(fields["tokens"].counts(len(counts)) != counts):
        return "token-words.npy"
    # A paragraph starts at a certain boundary.
    line_starts = starts[codes[starts - 1] == ord("\n")]
    return "boundaries.npy" if np.any(boundaries[line_starts] != 1) else None
