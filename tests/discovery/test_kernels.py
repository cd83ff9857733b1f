"""Each kernel against its brute-force twin, on small random texts."""

import math
from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpus.codes import to_codes
from analysis.discovery.candidates import frequent_strings
from analysis.discovery.em import Lattices, fit
from analysis.discovery.model import Model, WordStatistics
from analysis.discovery.significance import selection_threshold, significance
from analysis.discovery.trie import Strings, Trie
from analysis.discovery.units import UNKNOWN, Alphabet
from tests.discovery import twins

seeds = st.integers(0, 1000)
short_runs = twins.texts.filter(lambda text: max(map(len, twins.runs(text))) <= 11)


class Case:
    """A text's candidates and lattices, with random weights of which some are zero."""

    def __init__(self, text, seed=0, max_length=4, min_count=1, shard_size=5):
        alphabet = Alphabet("characters")
        self.atoms = alphabet.encode(to_codes(text))
        strings = frequent_strings(self.atoms.ids, max_length, min_count, threads=2)
        self.trie = Trie(alphabet, len(strings.starts))
        self.nodes = self.trie.add(strings)
        self.words = self.trie.spell(self.nodes)
        usable = np.ones(self.trie.size, bool)
        shards = [
            self.trie.lattice(shard.ids, usable)
            for shard in alphabet.shards(to_codes(text), shard_size)
        ]
        self.lattices = Lattices(shards, self.trie.size, threads=2)
        random = np.random.default_rng(seed)
        alive = (random.random(self.trie.size) < 0.7) | (self.trie.lengths == 1)
        self.weights = random.random(self.trie.size) * alive * 0.3**self.trie.lengths

    def by_word(self, values):
        return dict(zip(self.words, values[self.nodes].tolist(), strict=True))

    def log_likelihood(self, weights):
        return sum(shard.posterior(weights).log_likelihood for shard in self.lattices.shards)


@given(twins.texts, st.integers(2, 6), st.integers(1, 4))
def test_candidates_are_the_frequent_strings_and_all_single_units(text, max_length, min_count):
    case = Case(text, max_length=max_length, min_count=min_count)
    counts = twins.substring_counts(text, max_length)
    expected = {word: n for word, n in counts.items() if n >= min_count or len(word) == 1}
    assert sorted(case.words) == sorted(expected)
    assert case.by_word(case.lattices.occurrences) == expected


@given(st.lists(st.text("天地人， a", max_size=5), max_size=8))
def test_the_trie_numbers_each_run_of_units_once_and_spells_it_back(words):
    alphabet = Alphabet("characters")
    strings = Strings.of_words(words, alphabet)
    trie = Trie(alphabet, int(strings.lengths.sum()))
    nodes = trie.add(strings)
    usable = [word for word in words if word and set(word) <= set("天地人")]
    assert trie.spell(nodes[nodes > 0]) == usable
    assert len(set(nodes[nodes > 0])) == len(set(usable))


@given(
    st.text("天地，\n aB1.'\u0301\ufe00", min_size=1),
    st.sampled_from(["characters", "letters", "words"]),
    st.integers(1, 9),
)
def test_shards_hold_the_whole_text_and_part_no_run(text, units, size):
    alphabet = Alphabet(units)
    atoms = alphabet.encode(to_codes(text))
    shards = list(alphabet.shards(to_codes(text), size))
    for whole, parts in zip(atoms, zip(*shards, strict=True), strict=True):
        assert np.array_equal(np.concatenate(parts), whole)
    assert all(shard.ids[-1] < UNKNOWN for shard in shards)


@given(short_runs, seeds)
def test_the_e_step_sums_over_all_segmentations(text, seed):
    case = Case(text, seed)
    weights = case.by_word(case.weights)
    expected = twins.expected_counts(text, weights)
    counts = case.by_word(case.lattices.expected_counts(case.weights))
    assert counts == pytest.approx({word: expected[word] for word in counts}, abs=1e-6)
    assert case.log_likelihood(case.weights) == pytest.approx(twins.log_likelihood(text, weights))


@given(short_runs, seeds, st.sampled_from([1e-30, 1e30]))
def test_rescaling_changes_no_posterior(text, seed, factor):
    case = Case(text, seed, shard_size=100)
    (lattice,) = case.lattices.shards
    plain = lattice.posterior(case.weights)
    scaled = lattice.posterior(case.weights * factor ** case.trie.lengths.astype(float))
    assert scaled.edges == pytest.approx(plain.edges)
    shift = len(plain.boundaries) * math.log(factor)
    assert scaled.log_likelihood == pytest.approx(plain.log_likelihood + shift)


@given(twins.texts, seeds)
def test_pruning_drops_just_the_edges_of_dead_words(text, seed):
    case = Case(text, seed)
    for lattice in case.lattices.shards:
        alive = [edge for edge in zip(*lattice, strict=True) if case.weights[edge[0]]]
        assert list(zip(*lattice.pruned(case.weights), strict=True)) == alive


@given(short_runs, seeds)
def test_significance_is_the_likelihood_ratio_for_words_once_in_a_run(text, seed):
    case = Case(text, seed)
    case.weights[case.trie.lengths == 1] *= 10.0 ** -(seed % 12)  # where 1 − r is mere rounding
    weights = case.by_word(case.weights)
    scores = case.by_word(significance(case.lattices, case.weights))
    for word in weights:
        once = all(twins.substring_counts(run, 4)[word] <= 1 for run in twins.runs(text))
        if len(word) > 1 and once:
            without = twins.log_likelihood(text, weights | {word: 0})
            expected = twins.log_likelihood(text, weights) - without
            assert scores[word] == pytest.approx(expected, abs=1e-6)


@given(twins.texts)
def test_plain_em_steps_never_lower_the_likelihood(text):
    case = Case(text)
    counts, history = case.lattices.occurrences, []
    for _ in range(12):
        probabilities = np.maximum(counts / counts.sum(), 1e-30)
        history.append(case.log_likelihood(probabilities))
        counts = case.lattices.expected_counts(probabilities)
    assert all(later >= earlier - 1e-6 for earlier, later in pairwise(history))


def test_fitting_prunes_the_pieces_of_a_word():
    case = Case("天地人，" * 30)
    singles = case.trie.lengths == 1

    def estimate(counts):
        return np.maximum(counts, singles) / counts.sum()

    counts = case.by_word(fit(case.lattices, case.lattices.occurrences, estimate, [1] * 5))
    assert {word: round(count) for word, count in counts.items() if count} == {"天地人": 30}


@given(short_runs, seeds, st.sampled_from([0.2, 0.5, 0.9, 1.0]))
def test_segmentation_cuts_at_likely_boundaries_then_along_the_best_path(text, seed, threshold):
    case = Case(text, seed)
    weights = case.by_word(case.weights)
    zeros = np.zeros(len(case.nodes))
    statistics = WordStatistics(case.weights[case.nodes], zeros, zeros > 0)
    model = Model(case.trie, case.nodes, statistics)
    tokens, boundaries = model.segment(to_codes(text), threshold, threads=1)

    def words_between(start, end):
        inside = tokens.between(start, end)
        assert (inside.starts[0], inside.ends[-1]) == (start, end)
        words = [text[low:high] for low, high in zip(inside.starts, inside.ends, strict=True)]
        assert words == [case.words[word] for word in inside.words]
        return words

    all_runs = text.split("，")
    for run, end in zip(all_runs, accumulate(len(run) + 1 for run in all_runs), strict=True):
        start, end = end - 1 - len(run), end - 1
        assert boundaries[start:end] == pytest.approx(twins.boundaries(run, weights), abs=1e-6)
        cuts = [at for at in range(start, end) if at == start or boundaries[at] > threshold]
        for low, high in pairwise([*cuts, end]):
            piece, words = text[low:high], words_between(low, high)
            if threshold < 1 and weights.get(piece):
                assert words == [piece]
            else:
                best = twins.best_probability(piece, weights)
                assert math.prod(map(weights.get, words)) == pytest.approx(best)


def test_selection_thresholds_are_those_of_the_textbooks():
    assert 2 * selection_threshold("chi2", 1, 100) == pytest.approx(3.841, abs=1e-3)
    assert 2 * selection_threshold("chi2", 50, 100) == pytest.approx(10.828, abs=1e-3)
    assert 2 * selection_threshold("aic", 50, 100) == 2
    assert 2 * selection_threshold("bic", 50, 100) == pytest.approx(math.log(100))
