"""Words are counted in folded characters, but shown as the edition most often prints them."""

import re

import numpy as np

from analysis.corpus.codes import from_codes
from analysis.discovery.findings import Dictionary
from analysis.discovery.segmentation import NOT_A_WORD, Tokens
from analysis.kernels import kernel


def printed_forms(codes: np.ndarray, tokens: Tokens, dictionary: Dictionary) -> list[str]:
    """A word that is never a token is shown as in its example, or failing that as its key."""
    spans = dictionary.examples.copy()
    _choose_commonest(codes, *tokens, spans)
    forms = re.sub(r"[^\S\n]+", " ", from_codes(_lines(codes, spans))).split("\n")[:-1]
    return [form or key for form, key in zip(forms, dictionary.keys, strict=True)]


@kernel
def _choose_commonest(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, words: np.ndarray, spans: np.ndarray
) -> None:
    """Points each word's span at a token in its commonest form. Forms are told by their hashes."""
    # Most words have one form, so each word's first is counted outside the slower dictionary.
    first_form, first_count, highest = np.zeros((3, len(spans)), np.int64)
    other_counts = {np.int64(0): 0}
    for token, word in enumerate(words):
        if word == NOT_A_WORD:
            continue
        form = np.int64(word)
        for offset in range(starts[token], ends[token]):
            form = (form ^ codes[offset]) * 0x100000001B3 + 1
        if highest[word] == 0 or form == first_form[word]:
            first_form[word] = form
            count = first_count[word] = first_count[word] + 1
        else:
            count = other_counts[form] = other_counts.get(form, 0) + 1
        if count > highest[word]:
            highest[word] = count
            spans[word, 0], spans[word, 1] = starts[token], ends[token]


@kernel
def _lines(codes: np.ndarray, spans: np.ndarray) -> np.ndarray:
    lines = np.full(np.sum(spans[:, 1] - spans[:, 0]) + len(spans), ord("\n"), np.uint32)
    size = 0
    for start, end in spans:
        for offset in range(start, end):
            lines[size] = codes[offset]
            size += 1
        size += 1
    return lines
