"""The paper's results, on the real corpora."""

import pytest

from analysis import discover, read
from benchmarks.paper import boundary_score, english_words, name_recall, rare_words, simulated_words


def test_the_story_of_the_stone(data):
    run = discover(read(data / "corpora/stone.zip"), max_length=8, min_count=3)
    assert 15_000 <= len(run.words) <= 22_000
    assert name_recall(run, data / "lists/stone-names.txt", 3)[0] >= 0.96


def test_the_history_of_the_song(data):
    run = discover(read(data / "corpora/songshi.zip"))
    assert (run.settings.max_length, run.settings.min_count) == (10, 5)
    assert 65_000 <= len(run.words) <= 80_000
    assert {"簽書樞密院事", "如太白", "庚戌", "蔡京"} <= set(run.words["word"])
    assert name_recall(run, data / "lists/songshi-subjects.txt", 5)[0] >= 0.98
    assert run.dictionary["significance"].is_finite().all()


@pytest.fixture(scope="module")
def moby_dick(data):
    return english_words(data / "corpora/moby-dick.txt")


def test_moby_dick_without_spaces(moby_dick):
    plain, informed = boundary_score(moby_dick), boundary_score(moby_dick, rare_words(moby_dick))
    assert plain.recall >= 0.74
    assert plain.precision >= 0.85
    assert informed.recall >= 0.75
    assert informed.precision >= 0.97


def test_a_text_simulated_from_a_thousand_words(moby_dick):
    recall, precision = boundary_score(simulated_words(moby_dick))
    assert recall >= 0.98
    assert precision >= 0.99
