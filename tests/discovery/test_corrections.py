import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.discovery.settings import CHOICES
from analysis.results import Correction, Run
from analysis.results.concordance import occurrences_of
from tests.discovery.texts import chronicle, run_on, tokens_of, words_of

LINE = "王安石知開封府，1069年 AB 蘇軾"
TEXT = f"{LINE}\n{chronicle()}\n{LINE}\n{LINE}也"
grains = pytest.mark.parametrize("grain", CHOICES["grain"])


def whole(paragraph, start, end):
    return [Correction(paragraph, at, at in (start, end)) for at in range(start, end + 1)]


@grains
def test_a_correction_outranks_the_lists(grain):
    corrections = [Correction(LINE, 1, True), *whole(LINE, 4, 7)]
    run = run_on(TEXT, grain=grain, known=["王安石"], forbidden=["開封府"], corrections=corrections)
    tokens = tokens_of(run)
    assert tokens[0] == "王"
    assert "王安石" in tokens
    assert tokens.count("開封府") == 2


@grains
def test_a_join_makes_a_word_that_a_saved_run_keeps(grain, tmp_path):
    corrections = whole(LINE, 3, 7)
    run_on(TEXT, grain=grain, corrections=corrections).save(tmp_path)
    run = Run.open(tmp_path)
    word = run.dictionary.row(run.dictionary["key"].index_of("知開封府"), named=True)
    assert "知開封府" in words_of(run)
    assert word["occurrences"] == len(occurrences_of(run, word["id"])) == 3
    assert word["count"] == tokens_of(run).count("知開封府") >= 2
    assert run.corrections == corrections
    assert np.array_equal(run.cut(0, len(TEXT), 0.5), run.tokens)
    assert "知開封府" in str(run.segment(LINE)).split()


def test_corrections_that_match_nothing_are_reported():
    run = run_on(TEXT, corrections=[Correction("天下為公", 2, True), Correction(LINE, 99, True)])
    assert "match no paragraph of the text (2): 天下|為公" in str(run.notices[0])
    assert tokens_of(run) == tokens_of(run_on(TEXT))


@grains
@settings(max_examples=15, deadline=None, derandomize=True)
@given(
    wanted=st.dictionaries(st.integers(1, LINE.index(" ") - 1), st.booleans(), min_size=1),
    segmentation=st.sampled_from(CHOICES["segmentation"]),
)
def test_any_corrections_hold_at_any_threshold(grain, wanted, segmentation):
    corrections = [Correction(LINE, at, cut) for at, cut in wanted.items()]
    run = run_on(TEXT, grain=grain, segmentation=segmentation, corrections=corrections)
    assert {at: run.boundaries[at] for at in wanted} == wanted
    for tokens in (run.tokens, run.cut(0, len(LINE), 0.01), run.cut(0, len(LINE), 0.99)):
        assert {at: at in tokens.starts for at in wanted} == wanted
    assert "".join(tokens_of(run)) == "".join(TEXT.split())
