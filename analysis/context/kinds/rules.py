"""Numbers and dates, which are told by their spelling alone."""

import polars as pl

from analysis.corpus.dates.reigns import CYCLE
from analysis.results import Run
from analysis.results.caching import per_run

NUMBER, DATE = "number", "date"
RULE_KINDS = (NUMBER, DATE)

_DIGIT = r"[\d〇零一二三四五六七八九十廿卅卌百千萬万億亿]"
_NUMERAL = rf"{_DIGIT}(?:{_DIGIT}|有{_DIGIT})*"
_ROUGHLY = rf"(?:[數数幾几]?{_NUMERAL}[餘余多]?)"
_MANY = rf"(?:[數数幾几]|{_DIGIT}){_NUMERAL}[餘余多]?"
_MEASURES = (
    "卷篇冊册章首字巻人員员名口騎骑匹疋頭头里步丈尺寸分釐厘頃顷畝亩石斛斗升斤兩两錢钱貫贯緡缗"
    "文歲岁度刻次等級级品枚件個个隻只艘條条張张道間间座遍倍回"
)
# After one numeral these make a word, such as 千戶 or 三州; after a longer number they count.
_MEASURES_OF_MANY = "戶户家州縣县軍军所處处事年日"
_DAY = f"(?:{'|'.join(CYCLE)})"
_SMALL = r"[\d〇零一二三四五六七八九十廿卅有]+"
_DATE_PARTS = (
    rf"(?:(?:元|{_SMALL})[年載载])?"
    rf"(?:[春夏秋冬]?[閏闰]?(?:正|{_SMALL})月|[閏闰]月)?"
    rf"(?:(?:{_DAY}|{_SMALL}日|初{_SMALL}日?)[朔晦]?)?"
)
_PATTERNS = {
    DATE: rf"^(?:{_DATE_PARTS}|(?:元|{_SMALL})年[春夏秋冬]|[年月]{_DAY}[朔晦]?)$",
    NUMBER: rf"^[第凡]?(?:(?:{_ROUGHLY}[{_MEASURES}]?)+|{_MANY}[{_MEASURES_OF_MANY}])$",
}


def told_by_rule(words: pl.Expr) -> pl.Expr:
    """NUMBER for numbers and counts (三卷), DATE for years, months and days (庚戌), else null."""
    return pl.coalesce(
        pl.when(words.str.contains(pattern)).then(pl.lit(kind))
        for kind, pattern in _PATTERNS.items()
    )


@per_run
def rule_kinds(run: Run) -> pl.DataFrame:
    """The `id` and `kind` of each of the run's numbers and dates."""
    return run.dictionary.select("id", kind=told_by_rule(pl.col("word"))).drop_nulls()
