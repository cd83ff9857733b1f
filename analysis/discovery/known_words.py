"""Constraints that make a known word a token of its own.

The model alone does not: a longer candidate absorbs the word (岳飛曰), or two candidates divide it
(王|安石力主). So candidates that contain a known word are removed, and its occurrences are fixed in
the segmentation.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from analysis.discovery.corrections import Places
from analysis.discovery.lattice import Lattice
from analysis.discovery.surnames import COMPOUND_SURNAMES, SURNAMES
from analysis.discovery.trie import Trie
from analysis.discovery.units import UNKNOWN, Atoms
from analysis.kernels import kernel


class MinLengths(NamedTuple):
    """The lengths, in units, from which a known word is not absorbed and is never cut."""

    unabsorbed: int
    uncut: int


# A few letters match by chance far more often than as many characters do: "hew" in "thewhale".
MIN_LENGTHS = {
    "characters": MinLengths(2, 3),
    "words": MinLengths(2, 3),
    "letters": MinLengths(15, 15),
}
# The fraction of a known word's occurrences that a full name must account for.
_MIN_FULL_NAME_FRACTION = 0.05
_MAX_FULL_NAME_LENGTH = 4
# A string is a fragment of a longer one that has this fraction of its occurrences.
_MIN_FRAGMENT_FRACTION = 0.9
_MIN_PROBABILITY = 1e-12
# A short word also matches by chance (興中 in 紹興中), so it is fixed only against lower odds.
_SHORT_WORD_ODDS = 100.0
# Exceeds any log odds, given _MIN_PROBABILITY.
_UNCUT_BONUS = 1e4


def find_full_names(trie: Trie, known_mask: np.ndarray, occurrences: np.ndarray) -> np.ndarray:
    """A mask of the nodes that complete a known word of two characters to a personal name.

    The known word is either the given name (安石 in 王安石) or a compound surname (司馬 in 司馬光).
    """
    mask = np.zeros(trie.size, bool)
    short_nodes = np.flatnonzero(known_mask & (trie.lengths == 2))
    if trie.alphabet.units != "characters" or not len(short_nodes):
        return mask
    known_counts = dict(zip(trie.spell(short_nodes), occurrences[short_nodes], strict=True))
    fits = (trie.lengths > 2) & (trie.lengths <= _MAX_FULL_NAME_LENGTH) & (occurrences > 0)
    nodes = np.flatnonzero(fits)
    counts = dict(zip(trie.spell(nodes), occurrences[nodes], strict=True))
    # 宇文虛 is only the start of 宇文虛中, whereas 司馬光 is more than the start of 司馬光曰.
    completions = {
        key[:3]: key
        for key, count in counts.items()
        if len(key) == 4 and key[:2] in COMPOUND_SURNAMES
        if count >= _MIN_FRAGMENT_FRACTION * counts.get(key[:3], 0)
    }
    for node, key in zip(nodes, counts, strict=True):
        is_complete = completions.get(key[:3], key[:3]) == key
        if key[:-2] in SURNAMES and key[-2:] in known_counts:
            part = key[-2:]
        elif is_complete and key[:2] in COMPOUND_SURNAMES and key[:2] in known_counts:
            part = key[:2]
        else:
            continue
        mask[node] = occurrences[node] >= _MIN_FULL_NAME_FRACTION * known_counts[part]
    return mask


def find_absorbing_phrases(
    trie: Trie, known_mask: np.ndarray, occurrences: np.ndarray
) -> np.ndarray:
    """A mask of the nodes that contain a known word and are not known themselves."""
    mask = np.zeros(trie.size, bool)
    min_length = MIN_LENGTHS[trie.alphabet.units].unabsorbed
    known_nodes = np.flatnonzero(known_mask & (trie.lengths >= min_length))
    if not len(known_nodes):
        return mask
    nodes = np.flatnonzero(~known_mask & (trie.lengths > min_length) & (occurrences > 0))
    # With spaced words as units, the padding keeps "he said" from matching in "she said".
    padding = trie.alphabet.joiner
    keys, known_keys = (
        padding + pl.Series(trie.spell(each), dtype=pl.String) + padding
        for each in (nodes, known_nodes)
    )
    mask[nodes] = keys.str.contains_any(known_keys.to_list()).to_numpy()
    return mask


def find_phrase_fragments(
    trie: Trie, phrase_mask: np.ndarray, occurrences: np.ndarray
) -> np.ndarray:
    """A mask of the nodes that rarely occur outside a phrase that is one character longer.

    Such a fragment would take the dropped phrase's place, and cut its known word: 簽書樞|密院事.
    """
    mask = np.zeros(trie.size, bool)
    if trie.alphabet.units != "characters" or not phrase_mask.any():
        return mask
    nodes = np.flatnonzero((trie.lengths > 1) & (occurrences > 0))
    strings = pl.DataFrame({"node": nodes, "key": trie.spell(nodes), "count": occurrences[nodes]})
    phrases, key = strings.filter(phrase_mask[nodes]), pl.col("key")
    parts = pl.concat(
        phrases.select(key=part, phrase_count="count")
        for part in (key.str.head(-1), key.str.slice(1))
    )
    is_fragment = pl.col("phrase_count") >= _MIN_FRAGMENT_FRACTION * pl.col("count")
    mask[strings.join(parts, on="key").filter(is_fragment)["node"].to_numpy()] = True
    return mask


def compute_span_bonuses(trie: Trie, known_mask: np.ndarray, occurrences: np.ndarray) -> np.ndarray:
    """For each node, the log odds added for each boundary that its occurrence joins, or zero."""
    min_lengths = MIN_LENGTHS[trie.alphabet.units]
    favoured_mask = known_mask & (trie.lengths >= min_lengths.unabsorbed)
    favoured_mask |= find_full_names(trie, known_mask, occurrences)
    uncut_mask = known_mask & (trie.lengths >= min_lengths.uncut)
    return np.where(uncut_mask, _UNCUT_BONUS, favoured_mask * np.log(_SHORT_WORD_ODDS))


def constrain_known_spans(
    atoms: Atoms, lattice: Lattice, bonuses: np.ndarray, boundaries: np.ndarray
) -> Places:
    """The boundaries that make tokens of the best non-overlapping occurrences of known words.

    An occurrence scores its log probability under `boundaries` plus its node's `bonuses`. It is
    skipped if a value above 1 in `boundaries`, which marks a correction, cuts it.
    """
    unit_offsets = atoms.starts[atoms.ids >= UNKNOWN]
    is_forced, is_barred = _select_spans(*lattice, bonuses, boundaries[unit_offsets])
    return Places(unit_offsets[is_forced[:-1]], unit_offsets[is_barred])


@kernel
def _select_spans(
    words: np.ndarray, lengths: np.ndarray, bonuses: np.ndarray, probabilities: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Weighted interval scheduling. `probabilities` and both results are by unit position."""
    unit_count = len(probabilities)
    best_scores = np.zeros(unit_count + 1)
    last_lengths = np.zeros(unit_count + 1, np.uint8)
    start = -1
    for edge, length in enumerate(lengths):
        start += length == 1
        end = start + length
        if length == 1:
            if best_scores[start] >= best_scores[end]:
                best_scores[end], last_lengths[end] = best_scores[start], 0
        elif bonuses[words[edge]] > 0:
            # The least likely of its boundaries bounds the probability of the span.
            probability = min(probabilities[start], probabilities[end] if end < unit_count else 1)
            for inner in range(start + 1, end):
                probability = min(probability, 1 - probabilities[inner])
            score = best_scores[start] + bonuses[words[edge]] * (length - 1)
            score += np.log(max(probability, _MIN_PROBABILITY))
            if probability >= 0 and score > best_scores[end]:
                best_scores[end], last_lengths[end] = score, length
    is_forced, is_barred = np.zeros(unit_count + 1, np.bool_), np.zeros(unit_count, np.bool_)
    end = unit_count
    while end > 0:
        start = end - max(last_lengths[end], 1)
        if last_lengths[end]:
            is_forced[start] = is_forced[end] = True
            is_barred[start + 1 : end] = True
        end = start
    return is_forced, is_barred
