import random
from collections import Counter

import numpy as np
import polars as pl
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from analysis import InputError
from analysis.discovery import STAGES, Settings, candidates
from tests.discovery.texts import WORDS, chronicle, run_on, tokens_of, words_of


@pytest.mark.parametrize("clauses", [600, 40_000])
@pytest.mark.parametrize("segmentation", ["pe", "ml"])
def test_planted_words_are_found_and_chance_pairs_are_not_tokens(clauses, segmentation):
    text = chronicle(clauses)
    run = run_on(text, segmentation=segmentation)
    assert set(words_of(run)[: len(WORDS)]) == set(WORDS)
    counts = dict(run.words.select("word", "count").iter_rows())
    assert counts["司馬光"] >= 0.97 * text.count("司馬光")
    assert sum(n for word, n in counts.items() if word not in WORDS) < 0.03 * sum(counts.values())


def test_the_table_is_ranked_and_counts_tokens():
    run = run_on(chronicle())
    assert run.words["rank"].to_list() == list(range(1, len(run.words) + 1))
    assert run.words["significance"].is_sorted(descending=True)
    assert run.dictionary["probability"].sum() == pytest.approx(1)
    tokens = Counter(tokens_of(run))
    assert all(tokens[word] == n for word, n in run.dictionary.select("word", "count").iter_rows())


def test_a_word_short_of_the_threshold_is_tentative_until_a_milder_test_admits_it():
    text = chronicle() + "，之王，" * 25
    strict, mild = run_on(text), run_on(text, selection="aic")
    tentative = set(strict.dictionary.filter("tentative")["word"])
    assert tentative
    assert not tentative & {*words_of(strict), *tokens_of(strict)}
    assert len(tentative & set(words_of(mild))) > len(tentative) / 2
    assert len(strict.words) <= len(run_on(text, selection="bic").words) < len(mild.words)


@given(
    st.text("天地人天地𣏌，。 　\n\tab'1.７\u0301\ufe00", max_size=80),
    st.sampled_from(["characters", "letters", "words"]),
)
def test_tokens_and_the_spaces_between_them_rebuild_the_text(text, units):
    text = "天" + text
    run = run_on(text, units=units, min_count=2, selection="aic")
    starts, ends, _ = run.tokens
    gaps = [text[end:start] for end, start in zip(ends, [*starts[1:], len(text)], strict=True)]
    assert "".join(map(str.__add__, tokens_of(run), gaps)) == text
    assert not "".join(gaps).strip()
    assert not any(regex.search(r"^\s|\s$|\n", token) for token in tokens_of(run))
    assert np.all((run.boundaries >= 0) & (run.boundaries <= 1))


def test_the_thread_count_changes_no_byte(tmp_path):
    text = chronicle(40_000)
    for threads in (1, 2, 5):
        run_on(text, threads=threads, known=["之以"]).save(tmp_path / str(threads))
    for file in (tmp_path / "1").iterdir():
        assert file.read_bytes() == (tmp_path / "2" / file.name).read_bytes()
        assert file.read_bytes() == (tmp_path / "5" / file.name).read_bytes()


def test_letters_find_words_and_words_find_phrases():
    draw = random.Random(0)
    words = draw.choices(["Moby Dick", "whale", "ship", "harpoon", "sea", "old", "men"], k=900)
    assert {"MobyDick", "harpoon"} <= set(
        words_of(run_on("".join(words).replace(" ", ""), units="letters"))
    )
    phrases = run_on(" ".join(words), units="words")
    assert words_of(phrases)[0] == "Moby Dick"
    assert str(phrases.segment("Old  MOBY DICK, ahoy")) == "Old MOBY_DICK , ahoy\n"


def test_variant_forms_count_as_one_word_shown_in_its_commonest_form():
    run = run_on(chronicle() + "高宗，" * 5 + "髙宗，" * 9)
    row = run.dictionary.row(by_predicate=pl.col("key") == "高宗", named=True)
    assert (row["word"], row["count"]) == ("髙宗", 14)
    assert tokens_of(run).count("高宗") == 5


def test_punctuation_is_in_no_word():
    assert words_of(run_on("子曰，學而。" * 20)) == ["子曰", "學而"]


@pytest.mark.parametrize("text", ["天下" * 10_000, "天" * 1_000_000, "天"], ids=len)
def test_degenerate_texts_give_finite_numbers(text):
    run = run_on(text)
    assert np.isfinite(run.dictionary.select("probability", "significance").to_numpy()).all()
    assert np.isfinite(run.boundaries).all()
    assert (run.tokens.ends - run.tokens.starts).sum() == len(text)


def test_a_text_without_repeats_says_so():
    run = run_on("天地玄黃，宇宙洪荒。")
    assert not words_of(run)
    assert "recurs" in str(run.notices[0])


@pytest.mark.parametrize("text", ["", "，。 12", "Call me Ishmael."])
def test_a_text_with_nothing_to_model_is_refused(text):
    with pytest.raises(InputError, match="nothing to model"):
        run_on(text)


def test_too_many_candidates_are_refused_by_naming_the_settings(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_CANDIDATES", 10_000)
    noise = "".join(map(chr, np.random.default_rng(0).integers(0x4E00, 0x9F00, 5000)))
    with pytest.raises(InputError, match="max-length 15 and min-count 1"):
        run_on(noise, max_length=15, min_count=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_length": 1}, "max-length"),
        ({"max_length": 2.5}, "max-length"),
        ({"min_count": 0}, "min-count"),
        ({"threshold": float("nan")}, "threshold"),
        ({"units": "bytes"}, "characters, letters, words"),
        ({"threads": 0}, "threads"),
        ({"layer": "commentary"}, "no commentary"),
    ],
)
def test_impossible_settings_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        run_on("天下", **options)


def test_the_minimum_count_rises_with_the_corpus():
    sizes = [500, 1_999_999, 2_000_000, 20_000_000, 100_000_000]
    assert [Settings().min_count_for(size) for size in sizes] == [3, 3, 5, 5, 11]
    assert Settings(min_count=2).min_count_for(10**8) == 2


def test_progress_goes_through_the_stages_in_order():
    seen = []
    run_on(chronicle(), progress=lambda stage, done: seen.append((stage, done)))
    assert tuple(dict.fromkeys(stage for stage, _ in seen)) == STAGES
    assert [done for _, done in seen] == sorted(done for _, done in seen)
