"""Ids and edits follow their source rows when an upload is read with other options.

`format-1-uploads.zip` holds upload directories and their database rows as version 0.2.0 wrote them,
from tables like ROWS. It is never written again.
"""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from webapp.corpora import documents, importing
from webapp.corpora.models import Corpus, Upload

ROWS = [
    ("title", "text", "note", "preface"),
    ("A", "甲之文", "", "甲之序"),
    ("B", "乙之文", "乙之注", "乙之序"),
    ("C", "", "丙之注", "丙之序"),
]
AUTHOR = documents.column("author")


def build_csv(rows):
    return "".join(",".join(row) + "\n" for row in rows)


def build_records(rows):
    return [
        json.dumps(dict(zip(rows[0], row, strict=True)), ensure_ascii=False) for row in rows[1:]
    ]


def build_workbook(rows):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        for body in (rows[1:2], rows[2:]):
            sheet = workbook.add_worksheet()
            for index, row in enumerate([rows[0], *body]):
                sheet.write_row(index, 0, row)
    return buffer.getvalue()


BUILDERS = {
    "a.csv": build_csv,
    "a.xlsx": build_workbook,
    "a.jsonl": lambda rows: "\n".join(build_records(rows)),
    "a.json": lambda rows: f"[{','.join(build_records(rows))}]",
}


@pytest.fixture
def read_again(run_jobs):
    def read(corpus, **options):
        importing.read_again(corpus.uploads.get(), {"all": options})
        run_jobs()
        assert corpus.uploads.get().job.is_done

    return read


@pytest.fixture
def load_format_1(user, tmp_path):
    def load(name):
        with zipfile.ZipFile(Path(__file__).with_name("format-1-uploads.zip")) as archive:
            archive.extractall(tmp_path)
        rows = json.loads((tmp_path / name / "rows.json").read_bytes())
        corpus = Corpus.objects.create(owner=user, name=name)
        upload = Upload.objects.create(owner=user, corpus=corpus, **rows["upload"])
        shutil.copytree(tmp_path / name, upload.folder)
        for edit in rows["edits"]:
            upload.edits.create(**edit)
        documents.revise(corpus)
        return corpus

    return load


def get_ids(corpus):
    return dict(documents.catalogue(corpus).select("title", "id").rows())


def list_authors(corpus):
    return [(d.text, d.metadata.get("author")) for d in documents.documents_of([corpus])]


def set_author(corpus, document_id, author):
    documents.edit(corpus, {document_id: {AUTHOR: author}})
    documents.revise(corpus)


@pytest.mark.parametrize("name", BUILDERS)
def test_edits_follow_rows_through_text_columns(make_corpus, read_again, name):
    corpus = make_corpus({name: BUILDERS[name](ROWS)})
    ids = get_ids(corpus)
    documents.edit(corpus, {ids["B"]: {"title": "乙", AUTHOR: "蘇軾"}})
    documents.remove(corpus, [ids["A"]])
    read_again(corpus, text_column="note")
    assert list_authors(corpus) == [("乙之注", "蘇軾"), ("丙之注", None)]
    set_author(corpus, get_ids(corpus)["C"], "曾鞏")
    read_again(corpus, text_column="text", join_lines=True)
    assert (get_ids(corpus), list_authors(corpus)) == ({"乙": ids["B"]}, [("乙之文", "蘇軾")])
    read_again(corpus, text_column="preface")
    assert list_authors(corpus) == [("乙之序", "蘇軾"), ("丙之序", "曾鞏")]
    documents.restore(corpus)
    assert get_ids(corpus)["A"] == ids["A"]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.sampled_from(list(BUILDERS)),
    masks=st.lists(st.tuples(*[st.booleans()] * 3), min_size=2, max_size=6),
    columns=st.lists(st.sampled_from(ROWS[0][1:]), min_size=2, max_size=4),
)
def test_each_row_has_one_id_in_every_reading(make_corpus, read_again, name, masks, columns):
    body = [
        (f"row {index}", *("天下太平。" * has_text for has_text in mask))
        for index, mask in enumerate([*masks, (True, True, True)])
    ]
    corpus = make_corpus({name: BUILDERS[name]([ROWS[0], *body])})
    pairs = set(get_ids(corpus).items())
    for column in columns:
        read_again(corpus, text_column=column)
        assert list(get_ids(corpus)) == [row[0] for row in body if row[ROWS[0].index(column)]]
        pairs |= get_ids(corpus).items()
    assert len(pairs) == len(dict(pairs)) == len({document_id for _, document_id in pairs})


def test_edits_follow_rows_when_the_text_column_reveals_the_header(make_corpus, read_again):
    corpus = make_corpus({"a.csv": "名目,詩句\n春曉,春眠不覺曉\n相思,紅豆生南國\n"})
    set_author(corpus, documents.catalogue(corpus)["id"][1], "孟浩然")
    assert list_authors(corpus)[:2] == [("詩句", None), ("春眠不覺曉", "孟浩然")]
    read_again(corpus, text_column="詩句")
    assert list_authors(corpus) == [("春眠不覺曉", "孟浩然"), ("紅豆生南國", None)]


DOCUXML = "<ThdlPrototypeExport><documents>{}</documents></ThdlPrototypeExport>"
DOCUMENT = "<document><title>{}</title><doc_content>{}</doc_content></document>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        # An ideographic space is blank only in the right encoding.
        ("a.csv", "title,text\n\u3000,\u3000\nB,天下\n"),
        ("a.xml", DOCUXML.format(DOCUMENT.format("A", "\u3000") + DOCUMENT.format("B", "天下"))),
        # The second byte of 功 in Big5 is a backslash, which breaks its line in another encoding.
        ("a.jsonl", '{"title": "A", "text": "成功"}\n{"title": "B", "text": "天下"}\n'),
    ],
    ids=["csv", "docuxml", "jsonl"],
)
def test_ids_follow_rows_through_encodings(make_corpus, read_again, name, content):
    corpus = make_corpus({name: content.encode("big5")})
    read_again(corpus, encoding="big5")
    ids = get_ids(corpus)
    read_again(corpus, encoding="latin-1")
    assert len(get_ids(corpus)) != len(ids)
    assert get_ids(corpus)["B"] == ids["B"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_files_of_one_name_have_separate_ids(make_corpus, read_again):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for _ in range(2):
            archive.writestr("a.csv", build_csv(ROWS))
    corpus = make_corpus({"a.zip": buffer.getvalue()})
    set_author(corpus, documents.catalogue(corpus)["id"][3], "蘇軾")
    read_again(corpus, text_column="note")
    assert [author for _, author in list_authors(corpus)] == [None, None, "蘇軾", None]


def test_format_1_opens_unchanged_and_keeps_ids_and_edits(load_format_1, read_again, client):
    """A CSV, a workbook and JSON Lines. Each B has an author, and the first A is removed."""
    corpus = load_format_1("read-once")
    expected = [("甲之文", None), ("乙之文", "蘇軾")] * 3
    assert list_authors(corpus) == expected[1:]
    assert "a.csv" in client.get(corpus.uploads.get().get_absolute_url()).text
    ids = documents.catalogue(corpus)["id"].to_list()
    assert ids == list(range(100_000_002, 100_000_007))
    read_again(corpus, text_column="note")
    assert list_authors(corpus) == [("乙之注", "蘇軾"), ("丙之注", None)] * 3
    read_again(corpus)
    assert list_authors(corpus) == expected[1:]
    assert documents.catalogue(corpus)["id"].to_list() == ids


def test_format_1_merges_the_edits_of_two_id_ranges(load_format_1, read_again):
    """B got an author and a date under `text`; under `preface`, B another date and C an author."""
    corpus = load_format_1("read-twice")
    ids = get_ids(corpus)
    read_again(corpus, text_column="note")
    assert list_authors(corpus) == [("乙之注", "蘇軾"), ("丙之注", "曾鞏")]
    assert documents.documents_of([corpus])[0].metadata["date"] == "1082"
    assert get_ids(corpus) == {"B": ids["B"], "C": ids["C"]}
    assert corpus.uploads.get().edits.count() == 2


def test_format_1_recovers_edits_of_a_deleted_reading(load_format_1, read_again):
    """B got an author under `text`, the only column with two rows. Two other readings followed."""
    corpus = load_format_1("read-thrice")
    read_again(corpus, text_column="preface")
    assert list_authors(corpus) == [("甲之序", None), ("乙之序", "蘇軾"), ("丙之序", None)]


def test_format_1_applies_no_edit_whose_row_is_ambiguous(load_format_1, read_again):
    """The same, but `note` has two rows as well, so the edit could be B's or C's."""
    corpus = load_format_1("ambiguous")
    read_again(corpus, text_column="note")
    assert list_authors(corpus) == [("乙之注", None), ("丙之注", None)]
    assert corpus.uploads.get().edits.count() == 1
