from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis import InputError
from analysis.results import Correction
from analysis.results.evaluation import Score, Spans, evaluate, evaluate_run
from tests.discovery.texts import chronicle, run_on

GOLD = [["王安石", "曰", "：", "天下", "之", "事"]] * 2


def test_figures_that_can_be_counted_by_hand():
    cuts = {1, 3, 4, 5, 7}  # 王 安石 曰 ： 天下 之事
    corrections = [Correction("".join(GOLD[0]), at, at in cuts) for at in range(1, 9)]
    result = evaluate(GOLD, corrections=corrections, training=[["曰", "："]], known=["之"])
    assert (result.gold, result.predicted, result.right) == (12, 12, 6)
    assert (result.precision, result.recall, result.f1) == (0.5, 0.5, 0.5)
    assert result.unseen_recall == pytest.approx(1 / 3)
    assert result.errors.rows() == [("王安石", "王 安石", 2), ("之 事", "之事", 2)]
    assert result.calibration.rows() == [
        (0, 0.1, 6, 0, pytest.approx(1 / 3)),
        (0.9, 1, 6, 1, pytest.approx(2 / 3)),
    ]
    assert result.calibration_error == pytest.approx(1 / 3)


@given(st.sets(st.integers(1, 11)), st.sets(st.integers(1, 11)))
def test_a_token_is_right_only_in_its_own_place(gold_cuts, cuts):
    gold, predicted = (
        ["之" * (end - start) for start, end in pairwise([0, *sorted(some), 12])]
        for some in (gold_cuts, cuts)
    )
    spans = [set(pairwise(accumulate(map(len, line), initial=0))) for line in (gold, predicted)]
    score = Score.of(Spans.of([gold] * 2), Spans.of([predicted] * 2))
    assert score.right == 2 * len(spans[0] & spans[1])


def test_a_finished_run_is_scored_on_another_text():
    result = evaluate_run(run_on(chronicle()), [["司馬光", "，", "開封府"], [], [" "]])
    assert (result.f1, result.errors.height) == (1, 0)


def test_an_empty_text_is_refused():
    with pytest.raises(InputError, match="no words"):
        evaluate([[]])
