import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.context.kinds.rules import told_by_rule
from analysis.corpus.dates.reigns import CYCLE


def kinds_of(words):
    return set(pl.DataFrame({"word": words}).select(told_by_rule(pl.col("word"))).to_series())


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("number", "三卷 二十 十有二 數百 万余人 第三 一丈二尺 三千戶 二十四州 數十年 千餘級"),
        ("date", "庚戌 八月 正月 閏月 閏三月 元年 十二年 三年春正月 六月丁丑 乙巳朔 初九 十五日"),
        (None, "三司 四川 百官 千戶 萬州 萬年 九江 甲兵 子丑 甲丑 年月 日月 張三 王安石 one"),
    ],
)
def test_spelling_tells_numbers_and_dates_from_names_that_hold_numerals(kind, words):
    assert kinds_of(words.split()) == {kind}


@given(st.sampled_from(["", "正月", "十一月", "冬十月"]), st.sampled_from(CYCLE))
def test_every_day_of_the_cycle_is_a_date(month, day):
    assert kinds_of([month + day]) == {"date"}
