"""What both grains work on: strings of a text and the user's lists, numbered by one trie."""

import numpy as np

from analysis.discovery.em import Lattices
from analysis.discovery.findings import Dictionary
from analysis.discovery.priors import Knowledge, Priors
from analysis.discovery.trie import Strings, Trie
from analysis.discovery.units import UNKNOWN, Alphabet, Atoms, Shards
from analysis.messages import InputError


class Groundwork:
    """String i is node `nodes[i]`. `candidates` marks the nodes of two or more units that may be
    words."""

    def __init__(
        self, atoms: Atoms, strings: Strings, room: int, alphabet: Alphabet, knowledge: Knowledge
    ) -> None:
        """The strings are among the atoms. With their prefixes, they need `room` nodes."""
        lists = knowledge.encode(alphabet)
        self.trie = Trie(alphabet, room + sum(int(words.lengths.sum()) for words in lists))
        self.nodes = self.trie.add(strings)
        self.priors = Priors(knowledge, lists, self.trie)
        self.candidates = self.priors.vouched
        self.candidates[self.nodes] = True
        self.candidates &= ~self.priors.forbidden & (self.trie.lengths > 1)
        self._examples = np.zeros((self.trie.size, 2), np.int32)
        self._examples[self.nodes, 0] = atoms.starts[strings.starts]
        self._examples[self.nodes, 1] = atoms.ends[strings.starts + strings.lengths - 1]

    def lattices(self, shards: Shards, threads: int) -> Lattices:
        """Of the candidates. Those that would absorb a known word then cease to be candidates."""
        built = shards.map(
            lambda shard: self.trie.lattice(shard.ids, self.candidates).paged(), threads
        )
        lattices = Lattices(built, self.trie.size, threads)
        self.priors.observe(lattices.occurrences)
        self.candidates &= ~self.priors.absorbing
        return lattices

    def dictionary(
        self,
        wanted: np.ndarray,
        occurrences: np.ndarray,
        probabilities: np.ndarray,
        scores: np.ndarray,
    ) -> tuple[Dictionary, np.ndarray]:
        """Of the wanted nodes that the text or the training text has; and each word's node."""
        trie = self.trie
        nodes = np.flatnonzero(wanted & ((occurrences > 0) | (self.priors.training > 0)))
        nodes = nodes[np.lexsort((-occurrences[nodes], -scores[nodes], trie.lengths[nodes] == 1))]
        dictionary = Dictionary(
            keys=trie.spell(nodes),
            lengths=trie.lengths[nodes],
            occurrences=occurrences[nodes].astype(np.int64),
            probabilities=probabilities[nodes],
            significance=scores[nodes],
            known=self.priors.known[nodes],
            forbidden=self.priors.forbidden[nodes],
            examples=self._examples[nodes],
        )
        return dictionary, nodes


def count_units(atoms: Atoms, units: str) -> int:
    """Refuses a text that has none."""
    count = int(np.count_nonzero(atoms.ids >= UNKNOWN))
    if not count:
        raise build_no_units_error(units)
    return count


def build_no_units_error(units: str) -> InputError:
    if units == "characters":
        return InputError(
            "There is nothing to model: the text has no characters of a script written without "
            "spaces, such as Chinese. For an alphabetic text, set units to words or letters."
        )
    return InputError("There is nothing to model: the text has no letters.")
