"""A row whose text crosses a page cites the range of pages."""

import polars as pl
import pytest
from hypothesis import given, settings

from analysis import discover, read
from analysis.context.themes import Evidence, baskets_of, contents_of
from analysis.corpus import Citation, Document, cite
from analysis.corpus.citations import format_range
from analysis.messages import no_progress
from analysis.results.concordance import search
from analysis.results.exports import FORMATS
from analysis.results.exports.kinds import Kinds
from analysis.results.exports.tables import sentence_table
from tests.results.editions import corpora, rows_of, run_of

# The pages turn inside 王安石, after the first sentence, and inside the last.
PAGES = [(0, "1", "1a"), (3, "1", "1b"), (7, "1", "2a"), (12, "2", "1a")]
TEXT = "是時王安石至。上悅。\n天下太平。"
DOCUMENT = Document("紀", TEXT, {"work": "宋史"}, [Citation(*page) for page in PAGES])


@pytest.fixture(scope="module")
def run():
    return discover([DOCUMENT], known=["王安石", "天下"])


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ("宋史 卷1 1a", "宋史 卷1 1a", "宋史 卷1 1a"),
        ("宋史 卷1 1a", "宋史 卷1 2b", "宋史 卷1 1a–2b"),
        ("宋史 卷1 1a", "宋史 卷2 1a", "宋史 卷1 1a–卷2 1a"),
        ("宋史 卷1 1a", "金史 卷1 1a", "宋史 卷1 1a–金史 卷1 1a"),
        ("宋史 卷1 1a–2b", "宋史 卷1 2b–4a", "宋史 卷1 1a–4a"),
        ("宋史 卷1 1a–2b", "宋史 卷1 2b–", "宋史 卷1 1a–2b–"),
    ],
)
def test_format_range_omits_the_shared_start(first, last, expected):
    assert format_range(first, last) == expected


def test_sentence_and_token_rows_cite_ranges(run, tmp_path):
    def export_rows(name):
        return rows_of(FORMATS[name].write(run, tmp_path / "out.csv").read_bytes())

    assert [row["citation"] for row in export_rows("sentences-csv")] == [
        "宋史 卷1 1a–1b",
        "宋史 卷1 2a",
        "宋史 卷1 2a–卷2 1a",
    ]
    tokens = {row["token"]: row["citation"] for row in export_rows("tokens-csv")}
    assert (tokens["王安石"], tokens["至"]) == ("宋史 卷1 1a–1b", "宋史 卷1 1b")


def test_conllu_sentences_cite_ranges(run, tmp_path):
    content = FORMATS["conllu"].write(run, tmp_path / "out.conllu").read_text("utf-8")
    assert "# citation = 宋史 卷1 1a–1b\n" in content


@pytest.mark.parametrize(("name", "suffix"), [("docuxml", "xml"), ("markus-html", "html")])
def test_paragraph_labels_cite_ranges_and_import_again(run, tmp_path, name, suffix):
    path = FORMATS[name].write(run, tmp_path / f"out.{suffix}")
    for label in ('"宋史 卷1 1a–2a"', '"宋史 卷1 2a–卷2 1a"'):
        assert label in path.read_text("utf-8")
    (document,) = read(path).documents
    assert [citation[1:] for citation in document.citations] == [("1", "1a–2a"), ("1", "2a–")]


def test_concordance_lines_and_baskets_cite_ranges(run):
    assert search(run, "王安石至").lines()["citation"].to_list() == ["宋史 卷1 1a–1b"]
    repeated = discover([DOCUMENT] * 5, known=["王安石", "天下"])
    baskets = baskets_of(repeated, ["是時", "王安石", "天下", "太平"], "paragraph")
    rows = Evidence(repeated, contents_of(repeated, baskets, 2)).cite_baskets()
    assert rows["citation"].to_list() == 5 * [
        "宋史 卷1 1a–1b",
        "宋史 卷1 2a–卷2 1a",
    ]


@settings(max_examples=20)
@given(corpora)
def test_sentence_citation_spans_its_first_and_last_character(corpus):
    document = corpus[0]
    rows = pl.concat(sentence_table(run_of([document]), Kinds({}), no_progress))
    for citation, start, text in rows.select("citation", "position", "text").rows():
        assert citation == format_range(
            cite(document, start), cite(document, start + len(text) - 1)
        )
