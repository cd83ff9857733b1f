"""A root or phrase gives the same answer in either script."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis import trends
from analysis.corpus import Document
from tests.trends.planting import day, invented_posts


def build_index(*text_counts, units=None):
    posts = invented_posts(seed=0, days=20, per_day=20)
    for text, count in text_counts:
        posts += [
            Document("", f"{post.text[:4]}，{text}。{post.text[-4:]}", {"date": day(9)})
            for post in posts[len(posts) % 200 :][:count]
        ]
    return trends.index(posts, units=units)


@pytest.mark.parametrize(("simplified_count", "traditional_count"), [(60, 6), (20, 19), (6, 60)])
def test_connector_merges_scripts(simplified_count, traditional_count):
    index = build_index(("红十字会", simplified_count), ("紅十字會", traditional_count))
    (phrase,) = trends.connect(index, "紅十字")
    assert trends.connect(index, "红十字") == [phrase]
    assert phrase.text == ("红十字会" if simplified_count > traditional_count else "紅十字會")
    assert phrase.occurrences == simplified_count + traditional_count
    assert phrase.score == pytest.approx(1)


def test_connector_keeps_the_root_when_a_homograph_is_commoner():
    index = build_index(("頭發來", 10), ("頭髮來", 40))
    assert [(each.text, each.occurrences) for each in trends.connect(index, "頭發")] == [
        ("頭發來", 10)
    ]


def test_bursts_count_both_scripts_in_one_row():
    bursts = trends.bursts(build_index(("红十字会", 30), ("紅十字會", 20)))
    assert bursts.select("phrase", "count").rows() == [("红十字会", 50)]


def test_spaced_words_match_in_either_script():
    posts = [Document("", text, {"date": "1990"}) for text in ("紅十字 會", "红十字 会")]
    index = trends.index(posts, units="words")
    assert trends.series(index, ["紅十字 會", "红十字"])["count"].to_list() == [2, 2]


@given(
    st.text("发發髮后後会會天，", min_size=1, max_size=60),
    st.text("发發後会天", min_size=1, max_size=6),
)
def test_occurrences_equal_a_scan_for_each_spelling(text, query):
    index = trends.index([Document("", text, {"date": "1990"})], units="characters")
    expected = [
        [start, start + len(query)]
        for start in range(len(text) - len(query) + 1)
        if all(text[start + i] in index.variants.spellings(c) for i, c in enumerate(query))
    ]
    assert trends.occurrences(index, query).tolist() == expected


def test_weibo_root_in_the_rarer_script_counts_as_trends_does(weibo):
    index = trends.index(weibo)
    phrases = trends.connect(index, "紅十字")
    assert phrases == trends.connect(index, "红十字")
    assert (phrases[0].text, phrases[0].occurrences) == ("红十字会", 632)
