import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.discovery import twins
from tests.discovery.texts import chronicle, run_on, tokens_of, words_of

TEXT = chronicle()


def probabilities(run):
    return dict(run.dictionary.select("key", "probability").iter_rows())


@pytest.mark.parametrize("word", ["㑹稽", "𣏌縣", "之以為", "檢校太尉同中書門下平章事兼侍中"])
def test_a_known_word_seen_once_comes_out_whole(word):
    run = run_on(f"{TEXT}，{word}。", known=[word])
    assert tokens_of(run)[-2] == word
    assert word in words_of(run)
    assert run.dictionary.filter(pl.col("word") == word)["length"].item() == len(word)


def test_a_very_long_known_word_of_rare_characters_keeps_the_numbers_finite():
    word = "".join(map(chr, range(0x5000, 0x5000 + 250)))
    run = run_on(f"{TEXT}之{word}之", known=[word])
    assert word in tokens_of(run)
    assert np.isfinite(run.boundaries).all()
    assert run.words["significance"].is_finite().all()


@pytest.mark.parametrize("word", ["天下", "之以", "安石"])
def test_knowing_a_word_never_makes_it_less_likely(word):
    before, after = probabilities(run_on(TEXT)), probabilities(run_on(TEXT, known=[word]))
    assert after[word] >= before.get(word, 0) * (1 - 1e-3)
    assert after[word] > 0


@given(twins.texts, st.lists(st.text("天地人", min_size=2, max_size=5), max_size=4))
def test_a_known_word_outweighs_all_ways_of_piecing_it_together(text, known):
    weights = probabilities(run_on(text, known=known))
    for word in known:
        if word in text:
            assert weights[word] >= 9.99 * twins.likelihood(word, weights | {word: 0})


@given(twins.texts, st.lists(st.text("天地人", min_size=2, max_size=3), max_size=4))
def test_a_forbidden_word_is_a_token_by_no_route(text, forbidden):
    text = "，".join([text] * 5)
    run = run_on(text, forbidden=forbidden, known=forbidden, training=[forbidden] * 9)
    strict = run.cut(0, len(text), 0.99)
    seen = {*tokens_of(run), *run.dictionary["word"], *str(run.segment(text)).split()}
    seen.update(text[start:end] for start, end, _ in zip(*strict, strict=True))
    assert not seen.intersection(forbidden)


def test_a_longer_word_may_hold_a_forbidden_one():
    run = run_on(TEXT, forbidden=["司馬", "上曰"])
    assert "司馬光" in words_of(run)
    assert "上曰" not in tokens_of(run)


def test_entries_that_cannot_be_obeyed_are_reported():
    run = run_on(TEXT, known=["歐陽修", "上，曰", "天下", "蘇軾"], forbidden=["天下", "之"])
    absent, unusable, overruled, single = map(str, run.notices)
    assert absent.endswith("not found in the text (1): 歐陽修")
    assert unusable.endswith("(1): 上，曰")
    assert overruled.endswith("and so forbidden (1): 天下")
    assert single.endswith("hidden from the word table (1): 之")
    assert "歐陽修" not in run.dictionary["word"]
    assert run.dictionary.filter("forbidden")["word"].to_list() == ["之"]


def test_a_simplified_list_serves_a_traditional_text():
    run = run_on(f"{TEXT}，歐陽修。", known=["欧阳修"], forbidden=["苏轼"])
    assert "歐陽修" in tokens_of(run)
    assert "蘇軾" not in tokens_of(run)
    assert not run.notices


def test_a_training_text_adds_its_counts():
    text = f"{TEXT}，泗州團練。"
    run = run_on(text, training=[["泗州", "團練", "，", "副使"]] * 50)
    assert tokens_of(run)[-3:-1] == ["泗州", "團練"]
    weights = probabilities(run)
    assert weights["泗州"] / weights["副使"] == pytest.approx(51 / 50, abs=1e-3)
    assert "副使" not in words_of(run)
    assert str(run.segment("副使")) == "副使\n"
