"""What either grain hands back: a dictionary and a segmentation."""

from typing import NamedTuple

import numpy as np

from analysis.discovery.corrections import Places, mend, name
from analysis.discovery.model import Segmentation, WordStatistics
from analysis.discovery.vocabulary import Vocabulary
from analysis.messages import Message


class Dictionary(NamedTuple):
    """A column for each fact about the words: longer words by significance, then single units.

    A word of probability zero is outside the model: it is tentative, or a correction made it. A
    word's example is the code point span of one occurrence, or empty if none is at hand.
    """

    keys: list[str]
    lengths: np.ndarray
    occurrences: np.ndarray
    probabilities: np.ndarray
    significance: np.ndarray
    known: np.ndarray
    forbidden: np.ndarray
    examples: np.ndarray

    @property
    def statistics(self) -> WordStatistics:
        return WordStatistics(self.probabilities, self.occurrences, self.known)

    def with_words(self, keys: list[str], codes: np.ndarray, units: str) -> "Dictionary":
        """With these words of a folded text at its end, outside the model."""
        if not keys:
            return self
        added = Vocabulary(keys, units)
        rest = (np.insert(column, [len(column)] * len(keys), 0, axis=0) for column in self[3:])
        return Dictionary(
            self.keys + keys,
            np.append(self.lengths, added.trie.lengths[added.nodes]),
            np.append(self.occurrences, added.occurrences(codes)),
            *rest,
        )


class Discovery(NamedTuple):
    """`model` holds what a grain needs beyond the dictionary to segment another text."""

    dictionary: Dictionary
    segmentation: Segmentation
    candidates: int
    notices: list[Message]
    model: dict[str, np.ndarray] | None = None

    def corrected(self, places: Places, codes: np.ndarray, units: str) -> "Discovery":
        """With the tokens mended, and the strings that so became words in the dictionary."""
        tokens, made = mend(self.segmentation.tokens, places, codes, units)
        dictionary = self.dictionary
        if made:
            new = sorted(set(made.values()) - set(dictionary.keys))
            dictionary = dictionary.with_words(new, codes, units)
            name(tokens, made, {key: word for word, key in enumerate(dictionary.keys)})
        segmentation = self.segmentation._replace(tokens=tokens)
        return self._replace(dictionary=dictionary, segmentation=segmentation)
