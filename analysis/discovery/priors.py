"""What the user knows beforehand: known words, forbidden words and a segmented training text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

import numpy as np

from analysis.corpus import Variants, adapt_to_text
from analysis.corpus.patterns import compile_patterns, match_patterns
from analysis.discovery.corrections import Places
from analysis.discovery.known_words import (
    find_absorbing_phrases,
    find_full_names,
    find_phrase_fragments,
)
from analysis.discovery.trie import NO_WORD, Strings, Trie
from analysis.discovery.units import Alphabet
from analysis.kernels import kernel
from analysis.messages import Message

# A known word is at least this many times as likely as all ways of piecing it together.
_KNOWN_ODDS = 10.0
_EXAMPLES_SHOWN = 10


@dataclass(frozen=True)
class Knowledge:
    """Entries as the user wrote them, each with the spellings to seek in the folded text."""

    known: Mapping[str, Sequence[str]] = field(default_factory=dict)
    forbidden: Mapping[str, Sequence[str]] = field(default_factory=dict)
    training: Sequence[Sequence[str]] = ()
    places: Places = field(default_factory=Places)
    # Forbidden entries with wildcards, each with its regular expression.
    forbidden_patterns: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def about(
        cls,
        folded: np.ndarray,
        variants: Variants,
        known: Iterable[str],
        forbidden: Iterable[str],
        training: Sequence[Sequence[str]],
        places: Places,
    ) -> "Knowledge":
        tokens = iter(variants.fold_all(list(chain.from_iterable(training))))
        forbidden = list(forbidden)
        patterns = compile_patterns(forbidden, folded, variants)
        literals = (entry for entry in forbidden if entry not in patterns)
        return cls(
            known=adapt_to_text(known, folded, variants),
            forbidden=adapt_to_text(literals, folded, variants),
            training=[list(islice(tokens, len(line))) for line in training if line],
            places=places,
            forbidden_patterns=patterns,
        )

    @cached_property
    def training_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.training))

    def encode(self, alphabet: Alphabet) -> list[Strings]:
        lists = [_spellings(self.known), _spellings(self.forbidden), list(self.training_counts)]
        return [Strings.of_words(words, alphabet) for words in lists]


class Priors:
    """`Knowledge` by word number, and the M-step that obeys it.

    A forbidden word overrides a known word, which overrides a forbidden pattern and the training.
    """

    def __init__(self, knowledge: Knowledge, encoded: list[Strings], trie: Trie) -> None:
        self._knowledge, self._trie = knowledge, trie
        self._known_nodes, self._forbidden_nodes, trained = map(trie.add, encoded)
        self.forbidden = self._mask(self._forbidden_nodes)
        self.known = self._mask(self._known_nodes) & ~self.forbidden
        if knowledge.forbidden_patterns:
            nodes = np.flatnonzero((trie.lengths > 1) & ~self.known)
            matches = match_patterns(knowledge.forbidden_patterns, trie.spell(nodes))
            self.forbidden[nodes[matches >= 0]] = True
        self.training = np.bincount(trained, list(knowledge.training_counts.values()), trie.size)
        self.training[self.forbidden | (trie.lengths == 0)] = 0

    @property
    def vouched(self) -> np.ndarray:
        """The words that stay in the model whatever their score."""
        return self.known | (self.training > 0)

    def observe(self, occurrences: np.ndarray) -> None:
        """Sets aside the known words that never occur, and prepares to uphold the others."""
        self.known &= occurrences > 0
        self.full_names = find_full_names(self._trie, self.known, occurrences) & ~self.forbidden
        phrases = find_absorbing_phrases(self._trie, self.known, occurrences)
        phrases |= find_phrase_fragments(self._trie, phrases, occurrences) & ~self.known
        self.absorbing = phrases & ~self.full_names
        self.training[self.absorbing] = 0
        self._singles = (self._trie.lengths == 1) & (occurrences > 0)
        upheld = np.flatnonzero(self.known & ~self._singles)
        self._upheld = upheld[np.argsort(self._trie.lengths[upheld], kind="stable")]
        ids = Strings.of_words(self._trie.spell(self._upheld), self._trie.alphabet).ids
        self._pieces = self._trie.lattice(ids, occurrences > 0)

    def estimate(self, counts: np.ndarray) -> np.ndarray:
        """The paper's θ from expected counts.

        A single unit counts as seen at least once: without that, a word whose characters never
        stand alone would have an infinite score.
        """
        counts = np.maximum(counts + self.training, self._singles | self.known | self.full_names)
        probabilities = counts / counts.sum()
        if len(self._upheld):
            _uphold(*self._pieces, self._trie.lengths[self._upheld], self._upheld, probabilities)
            probabilities /= probabilities.sum()
        return probabilities

    def notices(self) -> list[Message]:
        """The entries that could not be obeyed, and why."""
        known = _nodes_by_entry(self._knowledge.known, self._known_nodes)
        forbidden = _nodes_by_entry(self._knowledge.forbidden, self._forbidden_nodes)
        unusable, overruled, absent = [], [], []
        for entry, nodes in known.items():
            if nodes and not any(nodes):
                unusable.append(entry)
            elif any(self.forbidden[node] for node in nodes):
                overruled.append(entry)
            elif not any(self.known[node] for node in nodes):
                absent.append(entry)
        indivisible = [
            entry
            for entry, nodes in forbidden.items()
            if any(self._trie.lengths[node] <= 1 for node in nodes)
        ]
        notices = [
            Message("Known entries not found in the text ({count}): {entries}", listed(absent)),
            Message(
                "Known entries left out because they hold punctuation, spaces or other characters "
                "that this run does not model, or are over 255 units long ({count}): {entries}",
                listed(unusable),
            ),
            Message(
                "Entries both known and forbidden, and so forbidden ({count}): {entries}",
                listed(overruled),
            ),
            Message(
                "Forbidden entries that are single units or not modelled stay in the text, but "
                "are hidden from the word table ({count}): {entries}",
                listed(indivisible),
            ),
        ]
        return [notice for notice in notices if notice.values["count"]]

    def _mask(self, nodes: np.ndarray) -> np.ndarray:
        mask = np.zeros(self._trie.size, bool)
        mask[nodes[nodes != NO_WORD]] = True
        return mask


def _spellings(entries: Mapping[str, Sequence[str]]) -> list[str]:
    return [spelling for spellings in entries.values() for spelling in spellings]


def _nodes_by_entry(
    entries: Mapping[str, Sequence[str]], nodes: np.ndarray
) -> dict[str, list[int]]:
    remaining = iter(nodes.tolist())
    return {entry: [next(remaining) for _ in spellings] for entry, spellings in entries.items()}


def listed(entries: Iterable[str]) -> dict[str, str | int | float]:
    entries = list(entries)
    more = ", …" if len(entries) > _EXAMPLES_SHOWN else ""
    return {"count": len(entries), "entries": ", ".join(entries[:_EXAMPLES_SHOWN]) + more}


@kernel
def _uphold(
    words: np.ndarray,
    lengths: np.ndarray,
    known_lengths: np.ndarray,
    known: np.ndarray,
    probabilities: np.ndarray,
) -> None:
    """Raises each known word above its pieces, given the lattice of those words, shortest first."""
    edge = 0
    for word, size in zip(known, known_lengths):  # noqa: B905
        pieced = np.zeros(size + 1)
        pieced[0] = 1.0
        position = -1
        while position < size - 1:
            position += lengths[edge] == 1
            if lengths[edge] < size:
                pieced[position + lengths[edge]] += pieced[position] * probabilities[words[edge]]
            edge += 1
        probabilities[word] = max(probabilities[word], _KNOWN_ODDS * pieced[size])
