"""The paper's findings, on the texts that it used or their stand-ins."""

import numpy as np
from scipy.spatial.distance import cdist

import analysis
from analysis.context import maps, themes, topics
from analysis.context.vocabulary import listed_words, top_words
from analysis.corpus import read_word_list


def run_of(data, name):
    return analysis.discover(analysis.read(data / "corpora" / name))


def listed(run, data, name):
    return listed_words(run, (entry.word for entry in read_word_list(data / "lists" / name)))


def test_the_names_of_the_stone_lie_together(data):
    run = run_of(data, "stone.zip")
    words = top_words(run, 100)
    points = maps.word_map(run, maps.embed(run), words).points["x", "y"].to_numpy()
    is_name = np.isin(words, listed(run, data, "stone-names.txt"))
    nearest = np.argsort(cdist(points, points), axis=1)[:, 1:6]
    assert is_name.mean() < 0.35
    assert is_name[nearest[is_name]].mean() >= 0.75


def test_the_generals_and_the_philosophers_of_the_song_are_themes(data):
    run = run_of(data, "songshi.zip")
    names = [entry.word for entry in read_word_list(data / "lists/songshi-subjects.txt")]
    baskets = themes.baskets_of(run, names)
    found = [set(words) for words in themes.find_themes(run, baskets)["words"]]
    assert {"張俊", "岳飛", "韓世忠"} in found
    assert any({"張俊", "岳飛", "劉光世"} <= theme for theme in found)
    assert any({"程頤", "程顥", "張載", "周敦頤"} <= theme for theme in found)


def test_the_topics_of_a_novel_leave_out_its_single_characters_unless_asked(data):
    run = run_of(data, "stone.zip")
    lengths = run.dictionary["length"].to_numpy()
    assert lengths[topics.bags_of(run).words].min() == 2
    assert lengths[topics.bags_of(run, single_units=True).words].min() == 1


def test_the_poets_topics_are_coherent(data):
    """Chance gives 0. gensim, which takes too long for a test, is in benchmarks/context.py."""
    run = run_of(data, "song-poets.csv")
    bags = topics.bags_of(run)
    assert "月" in run.dictionary["word"][bags.words]
    assert np.mean(topics.coherence(bags, topics.find_topics(run, bags, 10))) >= 0.09
