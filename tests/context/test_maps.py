from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from analysis import InputError
from analysis.context import maps
from analysis.context.maps import contexts
from analysis.context.scaling import scale
from analysis.context.vocabulary import top_words
from tests.context.planted import NAMES, SUBJECTS, ids_of, planted_run
from tests.discovery.texts import run_on


@pytest.fixture(scope="module")
def run():
    return planted_run()


@pytest.fixture(scope="module")
def embedding(run):
    return maps.embed(run)


def test_contexts_are_counted_within_a_paragraph_by_role():
    run = run_on("甲乙丙丁戊\n乙甲", max_length=2)
    counts = contexts.cooccurrences(run, ids_of(run, "甲乙"))
    roles = [Counter((row.nonzero()[0] // contexts.CONTEXTS).tolist()) for row in counts.toarray()]
    assert roles == [{0: 2, 1: 1, 2: 1}, {0: 2, 1: 1, 2: 2}]


def test_full_vectors_keep_the_cosines_of_the_ppmi_rows(run, embedding):
    counts = contexts.cooccurrences(run, embedding.words).toarray().astype(float)
    chance = np.maximum(counts.sum(axis=0), 1) ** 0.75
    ratios = counts / counts.sum(axis=1, keepdims=True) / (chance / chance.sum())
    scores = np.log(np.maximum(ratios, 1))
    expected = 1 - cdist(scores, scores, "cosine")
    np.testing.assert_allclose(embedding.vectors @ embedding.vectors.T, expected, atol=2e-3)


def test_a_name_has_names_for_neighbours_even_if_it_was_not_embedded(run, embedding):
    assert set(embedding.neighbours(run, ids_of(run, ["岳飛"])[0], 5)["word"]) <= set(NAMES)
    fewer = maps.embed(run, len(embedding.words) - 1)
    last = embedding.words[-1:]
    assert fewer.neighbours(run, last[0], 1)["id"][0] == embedding.neighbours(run, last[0])["id"][0]


def test_scaling_recovers_points_that_lie_in_a_plane():
    points = np.random.default_rng(1).normal(size=(40, 2))
    distances = cdist(points, points)
    found = scale(distances)
    np.testing.assert_allclose(cdist(found, found), distances, atol=0.01)


@pytest.mark.parametrize("count", [1, 2, 3, 1000])
def test_any_number_of_words_is_mapped_in_the_order_of_the_table(run, embedding, count):
    points = maps.word_map(run, embedding, top_words(run, count)).points
    assert points["word"].to_list() == run.words["word"].head(count).to_list()
    assert np.isfinite(points["x", "y"].to_numpy()).all()


def test_groups_have_their_own_words(run):
    words = maps.top_words_of_groups(run, "author", 5, shared=False)
    keenest = maps.keenest_groups(run, "author", words)
    assert Counter(keenest) == dict.fromkeys(SUBJECTS, 5)
    for word, author in zip(run.dictionary["word"].gather(words), keenest, strict=True):
        assert word in SUBJECTS[author]


def test_gensim_loads_the_vectors_even_of_phrases(tmp_path):
    from gensim.models import KeyedVectors

    phrases = ["white whale", "old man", "captain ahab", "sperm oil"]
    text = "\n".join(f"{phrases[n % 4]} w{chr(97 + n % 26)}{chr(97 + n % 7)}" for n in range(100))
    run = run_on(text, units="words")
    embedding = maps.embed(run)
    with (tmp_path / "vectors.txt").open("wb") as file:
        embedding.write_word2vec(run, file)
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    assert "white_whale" in loaded
    np.testing.assert_allclose(loaded.vectors, embedding.vectors, atol=1e-6)


def test_an_embedding_is_stored_and_a_later_format_refused(embedding, tmp_path):
    embedding.save(tmp_path / "kept")
    np.testing.assert_array_equal(maps.Embedding.open(tmp_path / "kept").axes, embedding.axes)
    (tmp_path / "kept/result.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="later version"):
        maps.Embedding.open(tmp_path / "kept")
