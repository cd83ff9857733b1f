import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpus import (
    Citation,
    CitationIndex,
    Document,
    Note,
    cite,
    documents_from_frame,
    documents_to_frame,
    select_layer,
)
from analysis.corpus.codes import to_codes

EDITION = Document(
    "宋史 卷1",
    "𣏌縣\n王安石",
    {"work": "宋史"},
    [Citation(0, "1", "1a"), Citation(4, "1", "1b")],
    [Note(2, "注一"), Note(6, "注二")],
)
PLAIN = Document("卷2", "甲\n乙", {"folder": "史/漢書"})

texts = st.text(max_size=4)
offsets = st.integers(0, 9)
mappings = st.dictionaries(texts, texts, max_size=2)
documents = st.builds(
    Document,
    texts,
    texts,
    mappings,
    st.lists(st.builds(Citation, offsets, texts, texts), max_size=3),
    st.lists(st.builds(Note, offsets, texts), max_size=3),
    mappings,
)


@given(st.lists(documents, max_size=4))
def test_the_stored_form_loses_nothing(documents):
    assert documents_from_frame(documents_to_frame(documents)) == documents


def test_the_stored_form_has_one_schema_through_parquet(tmp_path):
    documents_to_frame([PLAIN, EDITION]).write_parquet(tmp_path / "a.parquet")
    frame = pl.read_parquet(tmp_path / "a.parquet")
    assert documents_from_frame(frame) == [PLAIN, EDITION]
    assert frame.schema == documents_to_frame([]).schema


def test_positions_are_cited_by_page_or_else_by_paragraph():
    both = [EDITION, PLAIN]
    index = CitationIndex(documents_to_frame(both), to_codes("\n".join(d.text for d in both)))
    assert index.labels([9, 3, 4, 7]).to_list() == [
        "漢書 卷2 ¶2",
        "宋史 卷1 1a",
        "宋史 卷1 1b",
        "漢書 卷2 ¶1",
    ]
    assert index.labels([]).to_list() == []
    assert cite(Document("論語", "甲\n乙"), 2) == "論語 ¶2"


def test_commentary_can_be_the_text_and_keeps_its_pages():
    assert select_layer([EDITION], "text") == [EDITION]
    notes, nothing = select_layer([EDITION, PLAIN], "commentary")
    assert (notes.text, nothing.text) == ("注一\n注二", "")
    assert [cite(notes, offset) for offset in (0, 3)] == ["宋史 卷1 1a", "宋史 卷1 1b"]
    (both,) = select_layer([EDITION], "both")
    assert both.text == "𣏌縣\n王安石\n注一\n注二"
    assert [cite(both, offset)[-2:] for offset in (5, 7, 10)] == ["1b", "1a", "1b"]
