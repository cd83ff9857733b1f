import random
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis import InputError, discover, read
from analysis.context.themes import Evidence, baskets_of, contents_of, evidence, find_associations
from analysis.context.themes.mentions import find_mentions
from analysis.context.vocabulary import listed_words
from analysis.corpus import Document, read_word_list
from analysis.results.concordance import search, search_many, together

NAMES = ["岳飛", "張俊", "程頤", "蘇軾", "包拯", "韓琦", "富弼", "寇準", "秦檜", "朱熹"]
ALPHABET = "高髙後后发髮發aA 　\U000e0100，"


def run_on_lines(lines, **options):
    return discover([Document("", "\n".join(lines))], **options)


@cache
def get_annals():
    """Each name is in 20 paragraphs alone, and in 20 inside a term."""
    lines = [form.format(name) for name in NAMES for form in ["{}。", "以{}為相"] * 20]
    lines += ["岳飛雄"] * 15 + ["趙鼎與秦桧"]
    random.Random(0).shuffle(lines)
    return run_on_lines(lines, min_count=5)


def count_baskets(run, words):
    baskets = baskets_of(run, words)
    return dict(zip(baskets.mentions.items["word"], baskets.items.sum(axis=0), strict=True))


def count_pairs(run, found):
    rows = Evidence(run, found).pairs()["words", "count"].rows()
    return {frozenset(words): count for words, count in rows}


@given(st.text(ALPHABET, max_size=40), st.lists(st.text(ALPHABET, max_size=4), max_size=6))
def test_search_many_equals_search(text, queries):
    run = run_on_lines(["高後", text])
    hits = search_many(run, queries)
    for index, query in enumerate(queries):
        expected = search(run, query) if query.strip(" 　\U000e0100") else search(run, "無")
        actual = hits.filter(query=index).sort("start")["start", "end"].rows()
        assert actual == list(zip(expected.starts, expected.ends, strict=True))


def test_name_counts_inside_any_term():
    run = get_annals()
    assert run.dictionary.filter(word="張俊")["count"].item() == 20
    assert count_baskets(run, listed_words(run, ["張俊"])) == {"張俊": 40}
    assert count_baskets(run, ["岳飞"]) == {"岳飛": 55}


def test_name_inside_longer_item_is_not_counted():
    assert count_baskets(get_annals(), ["岳飛", "岳飛雄"]) == {"岳飛": 40, "岳飛雄": 15}


def test_item_need_not_be_word_of_run():
    run = get_annals()
    mentions = find_mentions(run, ["赵鼎", "李綱", "秦桧", "秦檜"])
    assert mentions.items["word"].to_list() == ["秦檜", "趙鼎"]
    assert mentions.items["id"][1] == run.dictionary.height
    assert mentions.spans["item"].value_counts().sort("item")["count"].to_list() == [41, 1]
    assert mentions.absent == ["李綱"]


def test_spaced_word_does_not_match_inside_another():
    run = run_on_lines(["the whale", "He said", "ahab  said, and he"] * 3, units="words")
    assert count_baskets(run, ["he", "Ahab said"]) == {"He": 6, "ahab  said": 3}


def test_mention_includes_variation_selector():
    printed = "岳\U000e0100飛"
    run = run_on_lines([f"{printed}曰"] * 5)
    spans = find_mentions(run, ["岳飛"]).spans["start", "end"].rows()
    assert [run.text(*span) for span in spans] == [printed] * 5


def test_words_are_adjacent_across_one_character_but_not_punctuation():
    lines = [
        "宰相岳飛。",
        "岳飛為宰相，宰相岳飛。",
        "岳飛，宰相。",
        "岳飛不為宰相。",
        "岳飛。",
        "宰相。",
    ]
    run = run_on_lines(lines * 2)
    found = find_associations(run, baskets_of(run, ["岳飛", "宰相"]))
    assert Evidence(run, found).pairs()["count", "adjacent"].rows() == [(8, 4)]
    assert Evidence(run, found, ["不"]).pairs()["count", "adjacent"].rows() == [(2, 0)]


def test_counts_equal_text_in_paragraphs_with_many_items():
    names = [chr(0x4E00 + index) + chr(0x6000 + index) for index in range(70)]
    generator = random.Random(0)
    lines = ["，".join(generator.sample(names, 68)) for _ in range(4)]
    lines += ["，".join(names[:3])] * 12 + ["之"] * 40
    run = run_on_lines(lines)
    found = find_associations(run, baskets_of(run, names))

    def count_lines(words):
        return sum(all(word in line for word in words) for line in lines)

    assert count_pairs(run, found) == {
        frozenset(pair): count_lines(pair) for pair in combinations(names, 2) if count_lines(pair)
    }
    for table in (found.themes, found.rules.head(50)):
        assert table.height
        for ids, words, count in table["ids", "words", "count"].rows():
            assert count == count_lines(words) == len(Evidence(run, found).passages(ids))
    for words, confidence in found.rules["words", "confidence"].rows():
        assert confidence == count_lines(words) / count_lines(words[:-1])


def test_result_without_stored_mentions_has_same_passages():
    run = run_on_lines(["岳飛曰：張俊不至，岳飛待之", "張俊", "命張俊與岳飛"] * 4)
    found = contents_of(run, baskets_of(run, ["岳飛", "張俊"]))
    tables = [
        Evidence(run, each).passages(found.items["id"]).lines(0)["match"].to_list()
        for each in (found, replace(found, mentions=None))
    ]
    assert tables == [["岳飛曰：張俊", "張俊與岳飛"] * 4] * 2


def test_too_many_pairs_are_refused(monkeypatch):
    run = run_on_lines(["，".join(NAMES)] * 10)
    monkeypatch.setattr(evidence, "MAX_PAIRS", 44)
    with pytest.raises(InputError, match="more than 44 pairs"):
        count_pairs(run, contents_of(run, baskets_of(run, NAMES)))


def test_pairs_of_song_history_equal_concordance(data):
    run = discover(read(data / "corpora/songshi.zip"))
    names = [entry.word for entry in read_word_list(data / "lists/songshi-subjects.txt")]
    baskets = baskets_of(run, [*names, "岳飛", "趙鼎", "吳璘"])
    assert len(baskets.words) > 0.98 * len(names)
    counts = count_pairs(run, contents_of(run, baskets))
    for other, expected in (("趙鼎", 25), ("吳璘", 8)):
        assert len(together([search(run, "岳飛"), search(run, other)])) == expected
        assert counts[frozenset(["岳飛", other])] == expected
