import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis import discover, read
from analysis.results.concordance import search
from analysis.results.word_table import matching_entries
from tests.discovery import twins
from tests.discovery.texts import chronicle, run_on, tokens_of, words_of

GRAINS = ["terms", "words"]


def build_text(**clause_counts):
    clauses = [clause for clause, count in clause_counts.items() for _ in range(count)]
    random.Random(0).shuffle(clauses)
    return chronicle(300) + "，".join(["", *clauses, ""])


def count_tokens(run, word):
    return tokens_of(run).count(word)


@pytest.mark.parametrize("grain", GRAINS)
@pytest.mark.parametrize(
    ("word", "clause_counts"),
    [
        ("岳飛", {"岳飛曰": 40, "命岳飛": 30, "岳飛": 3}),
        ("簽樞", {"同書簽樞院事": 90, "簽樞": 3}),
        ("揚州", {"知揚州": 60, "揚州": 2}),
        ("歐陽脩", {"歐陽脩力主": 2, "陽脩力主": 60, "歐": 60}),
        ("同中書門下平章事", {"同中書門下平章事": 2, "同中書門下": 60, "平章事": 60}),
    ],
)
def test_known_word_is_token_at_every_occurrence(grain, word, clause_counts):
    text = build_text(**clause_counts)
    run = run_on(text, known=[word], grain=grain)
    assert count_tokens(run, word) == text.count(word)
    assert str(run.segment(text)).split().count(word) == text.count(word)
    assert [other for other in words_of(run) if word in other] == [word]


@pytest.mark.parametrize("grain", GRAINS)
@pytest.mark.parametrize(
    ("known", "name", "clause_counts"),
    [
        ("似道", "賈似道", {"賈似道": 20, "似道曰": 40}),
        ("似道", "賈似道", {"賈似道曰": 30}),
        ("諸葛", "諸葛亮", {"諸葛亮": 20, "諸葛": 30}),
        ("諸葛", "諸葛亮", {"諸葛亮曰": 20, "諸葛亮": 20}),
        ("宇文", "宇文虛中", {"宇文虛中": 20, "宇文": 30}),
    ],
)
def test_known_part_of_name_keeps_full_name(grain, known, name, clause_counts):
    text = build_text(**clause_counts)
    run = run_on(text, known=[known], grain=grain)
    assert count_tokens(run, name) == text.count(name)
    assert count_tokens(run, known) == text.count(known) - text.count(name)


def test_short_known_word_yields_to_much_likelier_segmentation():
    text = build_text(福建安撫使=20, 福建=80, 安撫使=80, 建安=2)
    run = run_on(text, known=["建安"])
    assert (count_tokens(run, "建安"), count_tokens(run, "福建")) == (2, 100)


def test_longest_of_nested_known_words_wins():
    text = build_text(同中書門下平章事=3, 平章事=50, 同中書門下=50)
    run = run_on(text, known=["同中書門下平章事", "平章事", "同中書門下"])
    assert (count_tokens(run, "同中書門下平章事"), count_tokens(run, "平章事")) == (3, 50)


@pytest.mark.parametrize("grain", GRAINS)
def test_correction_overrides_known_word(grain):
    paragraph = "歐陽脩至"
    text = f"{chronicle(300)}\n{paragraph}\n歐陽脩去"
    run = run_on(text, known=["歐陽脩"], corrections=[(paragraph, 2, True)], grain=grain)
    assert len(text) - 7 in run.tokens.starts
    assert count_tokens(run, "歐陽脩") == 1
    assert run.boundaries.max() == 1


def test_segment_keeps_known_word_that_run_text_lacks():
    run = run_on(chronicle(), known=["歐陽脩", "晏殊", "范仲淹"], forbidden=["范仲淹"])
    segmented = run.segment("之歐陽脩與晏殊及范仲淹")
    assert str(segmented) == "之 歐陽脩 與 晏殊 及 范 仲 淹\n"
    assert segmented.tokens.words.max() < run.dictionary.height


@given(
    twins.texts,
    st.lists(st.text("天地人", min_size=2, max_size=5), min_size=1, max_size=3),
    st.sampled_from(GRAINS),
    st.sampled_from(["pe", "ml"]),
)
def test_long_known_word_is_token_or_overlaps_known_token(text, known, grain, segmentation):
    text = "，".join([text] * 4)
    run = run_on(text, known=known, grain=grain, segmentation=segmentation)
    for tokens in (run.tokens, run.cut(0, len(text), 0.01), run.cut(0, len(text), 0.99)):
        spans = list(zip(tokens.starts, tokens.ends, strict=True))
        assert "".join(text[start:end] for start, end in spans) == "".join(text.split())
        known_spans = [(start, end) for start, end in spans if text[start:end] in known]
        for word in (word for word in known if len(word) >= 3):
            for match in re.finditer(f"(?={word})", text):
                low, high = match.start(), match.start() + len(word)
                assert any(start < high and low < end for start, end in known_spans)


@pytest.mark.parametrize("grain", GRAINS)
@pytest.mark.parametrize(
    ("pattern", "removed", "retained"),
    [
        ("*曰", {"岳飛曰", "上曰"}, {"天下之民", "願陛下", "陛下"}),
        ("天下*", {"天下之民"}, {"天下", "岳飛曰"}),
        ("＊陛下＊", {"願陛下", "陛下聖明"}, {"陛下"}),
        ("愿*", {"願陛下"}, {"陛下"}),
    ],
)
def test_forbidden_pattern_removes_longer_matches(grain, pattern, removed, retained):
    text = build_text(岳飛曰=30, 天下之民=30, 願陛下=30, 陛下=30, 陛下聖明=30)
    run = run_on(text, forbidden=[pattern], grain=grain)
    assert not removed & {*tokens_of(run), *words_of(run), *str(run.segment(text)).split()}
    assert not run.notices
    if grain == "terms":
        assert removed <= set(words_of(run_on(text)))
        assert retained <= set(words_of(run))


def test_known_word_overrides_forbidden_pattern():
    run = run_on(build_text(岳飛曰=30), forbidden=["*曰"], known=["上曰"])
    assert [word for word in words_of(run) if word.endswith("曰")] == ["上曰"]


@pytest.mark.parametrize("corpus", ["songshi.zip", "songshi-kanripo.zip"])
def test_known_words_of_song_history_are_tokens(data, corpus):
    known = ["王安石", "同中書門下平章事", "岳飛", "秦檜", "揚州", "開封", "刺史", "似道"]
    run = discover(read(data / "corpora" / corpus), known=known)
    for word in [*known[:-1], "賈似道"]:
        hits = search(run, word)
        count = run.dictionary["count"].gather(matching_entries(run, [word])["id"]).sum()
        assert count >= 0.99 * (~hits.in_commentary).sum(), word
