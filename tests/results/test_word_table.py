import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpus import Document, Variants
from analysis.results import discover
from analysis.results.word_table import (
    WordQuery,
    get_word_matcher,
    match_pattern_entries,
    matching_entries,
    search_pattern,
    select_words,
)

WORDS = ["髙宗", "王安石", "安石榴花", "蘇州", "州學"]


@pytest.fixture(scope="module")
def run():
    text = "".join(f"{word}。" * (10 + number) for number, word in enumerate(WORDS))
    return discover([Document("", text)], known=WORDS)


def words(run, lists=None, **query):
    return select_words(run, WordQuery(**query), **lists or {})["word"].to_list()


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("高", {"髙宗"}),
        ("苏", {"蘇州"}),
        ("州", {"蘇州", "州學"}),
        ("*州", {"蘇州"}),
        ("？安石", {"王安石"}),
        (".", set()),
    ],
)
def test_a_search_takes_any_spelling_and_patterns(run, search, found):
    assert set(words(run, search=search)) == found


@given(st.text(min_size=1, max_size=8).filter(lambda text: "\n" not in text))
def test_any_text_finds_itself(text):
    assert pl.Series([text]).str.contains(search_pattern(text, Variants.default())).item()


def test_limits_include_their_ends(run):
    assert words(run, min_count=11, max_count=13, sort="-count") == ["蘇州", "安石榴花", "王安石"]
    assert words(run, min_length=3, max_length=3) == ["王安石"]


def test_lists_and_kinds_filter_words(run):
    first = matching_entries(run, ["高宗", "苏州"])
    second = matching_entries(run, ["髙宗", "蘇州", "州學"])
    assert words(run, {"inside": [second], "outside": [first]}) == ["州學"]
    kinds = first.select("id", kind=pl.Series(["person", "place"]).gather(first["entry"]))
    assert words(run, {"kinds": kinds}, kind="place") == ["蘇州"]


def test_every_spelling_of_word_matches_with_its_distance(run):
    entries = ["苏州", "高宗", "蘇州", "揚州"]
    assert [match[1:] for match in get_word_matcher(run).match(entries)] == [(0, 2), (1, 1), (2, 0)]
    assert sorted(matching_entries(run, entries)["entry"]) == [1, 2]


def test_patterns_match_longer_words_in_either_script(run):
    matches = match_pattern_entries(run, ["苏*", "*安石*", "*州學", "王安石"])
    assert dict(zip(run.dictionary["word"][matches["id"]], matches["pattern"], strict=True)) == {
        "蘇州": "苏*",
        "王安石": "*安石*",
        "安石榴花": "*安石*",
    }
