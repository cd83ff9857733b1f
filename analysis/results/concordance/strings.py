"""Where a string occurs, however the text was cut."""

import unicodedata

import numpy as np

from analysis.corpus.codes import to_codes
from analysis.corpus.variants import SELECTOR
from analysis.messages import InputError
from analysis.results.concordance.hits import Hits
from analysis.results.run import Run
from analysis.results.searchable import searchable

MAX_QUERY = 500
MAX_GAP = 10
MAX_GAPS = 4

_ONE, _SOME = "?？", "*＊"
WILDCARDS = _ONE + _SOME
SPACES = to_codes(" \t\u00a0\u3000")
_MAX_SPACES = 100
_SCANNED_AT_ONCE = 1 << 17
_SELECTORS = np.r_[0xFE00:0xFE10, 0xE0100:0xE01F0]


def search(run: Run, text: str, *, wildcards: bool = False) -> Hits:
    """Every occurrence in the text and its commentary, in any variant form, script or case.

    A space stands for any spacing within a paragraph. Occurrences may overlap. With `wildcards`,
    ? is any one character and * up to MAX_GAP, as few as will do; neither passes punctuation.
    """
    query = normalize_query(text)
    if not query:
        raise InputError("Give some text to search for.")
    if len(query) > MAX_QUERY:
        raise InputError("Search for at most {limit} characters at a time.", limit=MAX_QUERY)
    wild, leading = (WILDCARDS if wildcards else ""), 0
    if wildcards:
        anchored = query.lstrip(wild + " ")
        leading = sum(character in _ONE for character in query.removesuffix(anchored))
        query = anchored.rstrip(_SOME + " ")
        if not query:
            raise InputError("Give at least one character besides the wildcards.")
        if sum(map(query.count, _SOME)) > MAX_GAPS:
            raise InputError("Use * at most {limit} times in a search.", limit=MAX_GAPS)
    codes = searchable(run).codes
    starts = _offsets_of(codes, get_spelling_codes(run, query[0]))
    ends = past_selectors(codes, starts + 1)
    for character in query[1:]:
        if character in wild and character in _SOME:
            starts, ends = _with_gaps(codes, starts, ends)
            continue
        following = codes.take(ends, mode="clip")
        matching = _among(following, get_spelling_codes(run, character))
        if character in wild:
            matching |= _are_letters(following)
        matching &= ends < len(codes)
        starts, ends = starts[matching], ends[matching] + 1
        ends = (skip_spaces if character == " " else past_selectors)(codes, ends)
    if wildcards and any(gap in query for gap in _SOME):
        starts, firsts = np.unique(starts, return_index=True)
        ends = ends[firsts]
    for _ in range(leading):
        starts = starts - 1 - np.isin(codes.take(starts - 1, mode="clip"), _SELECTORS)
        matching = (starts >= 0) & _are_letters(codes.take(starts, mode="clip"))
        starts, ends = starts[matching], ends[matching]
    hits = Hits(run, starts, ends)
    return hits.sorted("text") if hits.in_commentary.any() else hits


def normalize_query(text: str) -> str:
    """Removes variation selectors, and reduces all spacing to single spaces."""
    return " ".join(SELECTOR.sub("", text).split())


def past_selectors(codes: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Takes in the variation selector that may follow a hit's last character."""
    following = codes.take(ends, mode="clip")
    rare = np.flatnonzero((following >= _SELECTORS[0]) & (ends < len(codes)))
    ends[rare] += np.isin(following[rare], _SELECTORS)
    return ends


def get_spelling_codes(run: Run, character: str) -> np.ndarray:
    if character == " ":
        return SPACES
    return to_codes("".join(run.variants.spellings(character)))


def _offsets_of(codes: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """In parts that stay in the processor's cache while each spelling is tried."""
    lows = range(0, len(codes) + 1, _SCANNED_AT_ONCE)
    return np.concatenate(
        [low + np.flatnonzero(_among(codes[low : low + _SCANNED_AT_ONCE], wanted)) for low in lows]
    )


def _among(codes: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For a handful of values, several times faster than `np.isin`."""
    found = codes == wanted[0]
    for code in wanted[1:]:
        found |= codes == code
    return found


def _are_letters(codes: np.ndarray) -> np.ndarray:
    """Not punctuation, spacing or a line end. A glyph of private use counts as a letter."""
    table = np.bincount(codes, minlength=1).astype(bool)
    for code in np.flatnonzero(table).tolist():
        table[code] = not unicodedata.category(chr(code)).startswith(("P", "Z", "Cc"))
    return table[codes]


def _with_gaps(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each span with each number of further letters, once, in order of start and then of end."""
    spans = [starts << 32 | ends]
    for _ in range(MAX_GAP):
        going = _are_letters(codes.take(ends, mode="clip")) & (ends < len(codes))
        starts, ends = starts[going], ends[going] + 1
        spans.append(starts << 32 | ends)
    packed = np.sort(np.concatenate(spans))
    packed = packed[np.diff(packed, prepend=-1) > 0]
    return packed >> 32, packed & 0xFFFFFFFF


def skip_spaces(codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    moving = np.flatnonzero(offsets < len(codes))
    for _ in range(_MAX_SPACES):
        moving = moving[np.isin(codes[offsets[moving]], SPACES)]
        offsets[moving] += 1
        moving = moving[offsets[moving] < len(codes)]
        if not len(moving):
            break
    return offsets
