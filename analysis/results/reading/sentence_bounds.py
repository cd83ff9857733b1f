"""The sentence around a span of the searchable text, or a short excerpt where there is none."""

import numpy as np
import regex

from analysis.corpus.codes import from_codes
from analysis.results.run import Run
from analysis.results.searchable import searchable

# In characters of Chinese. Text in letters gets `_LETTERS_PER_CHARACTER` times as many.
MAX_SENTENCE_LENGTH = 500
MAX_CLAUSE_LENGTH = 80
EXCERPT_CONTEXT = 20
_LETTERS_PER_CHARACTER = 4

_CLOSERS = r"""[」』”’）)】〕》〉］\]"']*"""
_SENTENCE_END = regex.compile(
    rf"(?:[。｡！？!?．]+|\.+(?={_CLOSERS}(?![\p{{Latin}}\d]))){_CLOSERS}|\n"
)
_PUNCTUATION = regex.compile(r"\p{P}")


def expand_to_sentence(run: Run, start: int, end: int) -> tuple[int, int]:
    """Return the span of the sentence, or sentences, that hold `start` to `end`.

    If that is unpunctuated or very long, return the span with `EXCERPT_CONTEXT` characters on each
    side instead, widened to whole tokens. Neither leaves the span's paragraph or note.
    """
    codes = searchable(run).codes
    scale = 1 if run.settings.units == "characters" else _LETTERS_PER_CHARACTER
    max_length = MAX_SENTENCE_LENGTH * scale
    # A sentence that reaches an edge of this window is too long in any case.
    window_start, window_end = max(start - max_length, 0), min(end + max_length, len(codes))
    window = from_codes(codes[window_start:window_end])
    breaks = [window_start + match.end() for match in _SENTENCE_END.finditer(window)]
    low = max((offset for offset in breaks if offset <= start), default=window_start)
    high = min((offset for offset in breaks if offset >= end), default=window_end)
    high -= bool(high > end and codes[high - 1] == ord("\n"))

    clauses = _PUNCTUATION.split(from_codes(codes[low:high]))
    if high - low <= max_length and max(map(len, clauses)) <= MAX_CLAUSE_LENGTH * scale:
        return low, high
    context = EXCERPT_CONTEXT * scale
    return _widen_to_tokens(run, max(start - context, low), min(end + context, high))


def _widen_to_tokens(run: Run, start: int, end: int) -> tuple[int, int]:
    """Move `start` and `end` out of any token that they cut. Commentary has no tokens."""
    starts, ends, _ = run.tokens
    first = ends.searchsorted(np.array(start, ends.dtype), "right")
    last = starts.searchsorted(np.array(end, starts.dtype)) - 1
    if first > last:
        return start, end
    return min(start, int(starts[first])), max(end, int(ends[last]))
