"""Undated documents are binned within works and labelled by work and title."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import InputError, trends
from analysis.corpus import Document
from analysis.corpus.dates import timeline_of
from tests.trends.factories import PHRASE, build_chapters, downgrade_index


def build_table(work_sizes, field="work"):
    rows = [
        (f"{number:04}", f"書{work}", "天地玄黃")
        for work, size in enumerate(work_sizes)
        for number in range(1, size + 1)
    ]
    return pl.DataFrame(rows, ["title", field, "text"], orient="row")


@settings(max_examples=15)
@given(
    st.lists(st.integers(1, 4000), min_size=2, max_size=6),
    st.sampled_from(["work", "folder", "corpus"]),
)
def test_bins_never_span_works(work_sizes, field):
    table = build_table(work_sizes, field)
    timeline = timeline_of(table.drop("text"), unit="order")
    works = (
        table.group_by(bin=pl.Series(timeline.bins)).agg(pl.col(field).unique()).sort("bin")[field]
    )
    assert [[label.split()[0]] for label in timeline.labels] == works.to_list()


def test_a_few_thousand_chapters_have_a_bin_each():
    labels = timeline_of(build_table([1501, 1500]).drop("text")).labels
    assert (len(labels), labels[1500:1502]) == (3001, ["書0 1501", "書1 0001"])


def test_hits_in_a_bin_of_several_documents_are_labelled_by_their_own():
    table = build_table([3001, 3001])
    table[3002, "text"] = table[3003, "text"] = "節度使"
    index = trends.index(table)
    assert "書1 0001–0004" in index.labels
    series = trends.series(index, ["節度使"]).filter(pl.col("count") > 0)
    assert series.select("date", "count").rows() == [("書1 0002–0003", 2)]
    lines = trends.passages(index, trends.occurrences(index, "節度使"))
    assert lines["date"].to_list() == ["書1 0002", "書1 0003"]


def test_bursts_name_the_work_and_count_passages():
    bursts = trends.bursts(trends.index(build_chapters()))
    assert bursts.select("date", "phrase", "count", "passages").rows() == [
        ("唐書 001", PHRASE, 24, 12)
    ]


def test_a_document_without_a_work_is_named_by_its_folder():
    metadata = [{"work": "宋史", "folder": "kanripo"}, {"folder": "金史"}, {"folder": "遼史"}]
    timeline = timeline_of([Document("001", "文", each) for each in metadata])
    assert timeline.labels == ["宋史 001", "金史 001", "遼史 001"]


def test_folders_with_the_same_last_component_keep_their_paths():
    documents = [Document("001", "文", {"folder": f"{work}/本紀"}) for work in ("宋史", "金史")]
    assert timeline_of(documents).labels == ["宋史/本紀 001", "金史/本紀 001"]


def test_window_ends_are_names_works_or_titles_in_either_script():
    index = trends.index(build_chapters(3))
    assert trends.between(index, "汉书 003", "唐书 002") == range(2, 5)
    assert trends.between(index, "唐书", "唐书") == range(3, 6)
    assert trends.between(index, "002", "002") == range(1, 5)
    with pytest.raises(InputError, match="none has the title 02"):
        trends.between(index, "02", None)


def test_format_1_bins_are_not_labelled_by_their_first_title(tmp_path):
    chapters = build_chapters(3)
    trends.index(chapters).save(tmp_path / "index")
    downgrade_index(tmp_path / "index", [chapter.title for chapter in chapters], bin_size=2)
    index = trends.GramIndex.open(tmp_path / "index")
    assert set(trends.passages(index, trends.occurrences(index, PHRASE))["date"]) == {"#3–#4"}
