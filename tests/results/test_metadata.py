"""Typed field names and values resolve to the stored ones."""

import pytest

from analysis import InputError, discover
from analysis.context.comparison import Comparison
from analysis.corpus import Document
from analysis.corpus.dates import timeline_of
from analysis.results.concordance import search
from analysis.results.metadata import documents_where, metadata_table

AUTHORS = ["陸游", "楊萬里", "余靖", "餘靖", "蘇軾", "蘇轼", "Su Shi"]


@pytest.fixture(scope="module")
def run():
    return discover(
        [
            Document(
                f"詩{index}",
                "天下為公" * (index + 1),
                {"author": author, "類別": "詩詞"[index % 2]},
            )
            for index, author in enumerate(AUTHORS)
        ]
    )


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"author": "陆游"}, [0]),
        ({"作者": ["杨万里", "su shi"]}, [1, 6]),
        ({"author": "余靖"}, [2]),
        ({"author": "餘靖"}, [3]),
        ({"author": "苏轼"}, [4, 5]),
        ({"author": "陆"}, []),
        ({"类别": "词", "Title": "诗3"}, [3]),
    ],
)
def test_filters_match_either_script_and_prefer_the_exact_value(run, filters, expected):
    assert documents_where(run, filters).tolist() == expected
    assert sorted(set(search(run, "天下").where(filters).documents)) == expected


def test_comparison_accepts_groups_in_either_script(run):
    expected = Comparison(run, "author", ["陸游", "楊萬里"]).table(["陸游"])
    assert expected.height
    assert Comparison(run, "作者", ["陆游", "杨万里"]).table(["陆游"]).equals(expected)


def test_comparison_lists_the_candidates_of_an_ambiguous_group(run):
    with pytest.raises(InputError, match="蘇軾, 蘇轼"):
        Comparison(run, "author", ["陸游", "苏轼"])


def test_date_field_is_named_in_either_script():
    documents = [Document("", "文", {"紀年": year}) for year in ("1080", "1081")]
    assert timeline_of(documents, field="纪年").source == "紀年"


def test_field_named_title_is_kept_beside_the_titles():
    run = discover([Document("卷一", "天下", {"title": "太師"})])
    assert metadata_table(run).to_dicts() == [{"title": "卷一", "title 2": "太師"}]
