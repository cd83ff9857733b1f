import uuid
from urllib.parse import quote

import polars as pl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from analysis.corpus import Citation, Document, Note, Variants
from webapp.corpora import documents, layout, sheets, urls
from webapp.corpora.forms import DocumentForm
from webapp.corpora.variants import variants_for

POEMS = """author,title,text
蘇軾,赤壁,大江東去，髙宗不聞。
陸游,示兒,死去元知萬事空。
蘇軾,=1+1,<script>明月幾時有。</script>
"""


@pytest.fixture
def corpus(make_corpus):
    return make_corpus({"poems.csv": POEMS})


@pytest.fixture
def ids(corpus):
    return documents.catalogue(corpus)["id"].to_list()


def titles(*corpora, **subset):
    return [document.title for document in documents.documents_of(corpora, **subset)]


def listed(client, corpus, **query):
    return [row["title"] for row in client.get(corpus.get_absolute_url(), query).context["page"]]


def test_added_fields_follow_the_others_by_name_on_any_database(corpus, ids):
    documents.edit(corpus, {ids[0]: {"metadata:era": "宋", "metadata:edition": "四庫"}})
    documents.revise(corpus)
    expected = ["author", "edition", "era"]
    for fields in (
        documents.fields(documents.catalogue(corpus)),
        documents.documents_of([corpus])[0].metadata,
    ):
        assert [field for field in fields if field != "file"] == expected


def test_subsets_of_several_corpora(corpus, ids, make_corpus):
    other = make_corpus({"卷一.txt": "天下太平。"})
    assert titles(other, corpus) == ["卷一", "赤壁", "示兒", "=1+1"]
    assert titles(other, corpus, ids=[ids[1]]) == ["示兒"]
    assert titles(other, corpus, where={"author": ["蘇軾"]}) == ["赤壁", "=1+1"]
    assert titles(corpus, ids=[]) == []
    assert documents.field_values([other, corpus])["author"] == [("蘇軾", 2), ("陸游", 1)]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "高宗"}, ["赤壁"]),
        ({"q": "万事"}, ["示兒"]),
        ({"q": "陸游"}, ["示兒"]),
        ({"q": "1+1"}, ["=1+1"]),
        ({"q": "SCRIPT"}, ["=1+1"]),
        ({"q": ".*[\\\0"}, []),
        ({"q": "明月", "field": "author", "value": "蘇軾"}, ["=1+1"]),
        ({"field": "nothing", "value": "x"}, []),
        ({"page": "x", "q": " "}, ["赤壁", "示兒", "=1+1"]),
    ],
)
def test_searching(client, corpus, query, found):
    assert listed(client, corpus, **query) == found


def test_documents_are_paged(client, make_corpus):
    corpus = make_corpus({"a.csv": "title,text\n" + "".join(f"t{n},天下太平\n" for n in range(52))})
    assert listed(client, corpus, page=2) == ["t50", "t51"]


def test_text_stays_text(client, corpus, ids):
    for url in [corpus.get_absolute_url(), reverse("corpora:document", args=[corpus.pk, ids[2]])]:
        assert "&lt;script&gt;<mark>明月</mark>" in client.get(url, {"q": "明月"}).text


def test_editing_metadata(client, corpus, ids):
    cleared = DocumentForm.name_for("metadata:author")
    edit = {"title": "念奴嬌", cleared: "", "new_field": "date", "new_value": "1082"}
    client.post(reverse("corpora:document_edit", args=[corpus.pk, ids[0]]), edit)
    first = documents.documents_of([corpus])[0]
    assert (first.title, first.metadata) == ("念奴嬌", {"file": "poems.csv", "date": "1082"})
    assert listed(client, corpus, field="author", value="蘇軾") == ["=1+1"]
    assert listed(client, corpus, q="1082") == ["念奴嬌"]


def test_setting_aside_and_bringing_back(client, corpus, ids):
    client.post(reverse("corpora:remove", args=[corpus.pk]), {"document": [ids[0], ids[2], "x"]})
    corpus.refresh_from_db()
    assert (titles(corpus), corpus.document_count) == (["示兒"], 1)
    client.post(reverse("corpora:remove", args=[corpus.pk]), {"document": [ids[1]]})
    assert "3 documents are set aside" in client.get(corpus.get_absolute_url()).text
    client.post(reverse("corpora:restore", args=[corpus.pk]))
    assert len(titles(corpus)) == 3


def test_renaming(client, corpus):
    client.post(reverse("corpora:rename", args=[corpus.pk]), {"name": "宋詩"})
    corpus.refresh_from_db()
    assert (corpus.name, corpus.document_count) == ("宋詩", 3)


@pytest.fixture
def bring(client, corpus):
    def bring(content, name="sheet.csv"):
        url = reverse("corpora:metadata", args=[corpus.pk])
        return client.post(url, {"sheet": SimpleUploadedFile(name, content)}, follow=True)

    return bring


@pytest.mark.parametrize(
    ("sheet", "dates"),
    [
        ("Title,date\n示兒 ,1210\n赤壁,1082\n無題,1\n", ["1082", "1210", None]),
        ("篇名,date\n示兒,1210\n赤壁,\n", [None, "1210", None]),
        ("date,Author\n1037,蘇軾\n1125,陸游\n", ["1037", "1125", "1037"]),
    ],
)
def test_metadata_from_a_sheet(bring, client, corpus, run_jobs, sheet, dates):
    preview = bring(sheet.encode())
    assert ("無題" in preview.text) == ("無題" in sheet)
    assert "metadata:date" not in documents.catalogue(corpus).columns
    client.post(preview.redirect_chain[-1][0])
    run_jobs()
    assert [d.metadata.get("date") for d in documents.documents_of([corpus])] == dates


def test_the_downloaded_sheet_comes_back_unchanged(bring, client, corpus):
    workbook = client.post(reverse("corpora:metadata_download", args=[corpus.pk])).getvalue()
    context = bring(workbook, "sheet.xlsx").context
    assert (context["key"], context["plan"].matched) == ("document id", 3)
    assert context["plan"].changes.is_empty()


def test_a_large_sheet_is_prepared_by_a_job(client, corpus, run_jobs, monkeypatch):
    monkeypatch.setattr("webapp.corpora.views.metadata.MAX_ROWS_WHILE_WAITING", 2)
    url = reverse("corpora:metadata_download", args=[corpus.pk])
    waiting = client.post(url).url
    run_jobs()
    assert "Download the sheet" in client.get(waiting, follow=True).text
    assert client.post(url).getvalue().startswith(b"PK")


@pytest.mark.parametrize("sheet", ["title,date\n無題,1\n", "title,date\n示兒,1\n示兒,2\n"])
def test_a_sheet_that_matches_nothing_or_is_ambiguous(bring, sheet):
    assert "No column of the sheet" in bring(sheet.encode()).text


def test_the_variant_table_is_edited_turned_off_and_reset(client, user, stranger):
    url = reverse("corpora:variants")
    assert "Line 1" in client.post(url, {"action": "save", "text": "高髙"}).text
    client.post(url, {"action": "save", "text": "天 兲"})
    assert variants_for(user).fold("兲髙") == "天髙"
    assert variants_for(stranger) == Variants.default()
    client.post(url, {"action": "off"})
    assert variants_for(user).fold("兲髙") == "兲髙"
    client.post(url, {"action": "on"})
    assert variants_for(user).fold("兲髙") == "天髙"
    client.post(url, {"action": "reset"})
    assert variants_for(user) == Variants.default()


def test_a_stranger_finds_nothing_at_any_address(client, corpus, ids, stranger):
    upload = corpus.uploads.get()
    for pattern in urls.urlpatterns:
        known = {"number": ids[0], "token": uuid.uuid4()}
        known["pk"] = upload.pk if str(pattern.pattern).startswith("uploads") else corpus.pk
        if arguments := {name: known[name] for name in pattern.pattern.converters}:
            url = reverse(f"corpora:{pattern.name}", kwargs=arguments)
            client.force_login(corpus.owner)
            assert client.get(url).status_code in (200, 302, 405), url
            client.force_login(stranger)
            assert {client.get(url).status_code, client.post(url).status_code} <= {404, 405}, url
    assert corpus.name not in client.get("/").text


def test_citations_and_commentary_stand_where_they_were_printed():
    citations = [Citation(0, "1", "1a"), Citation(3, "1", "1b")]
    document = Document("", "𣏌縣王安石\n曰", {}, citations, [Note(2, "注"), Note(7, "終")])
    first, second = layout.paragraphs(document, 0, 7)
    assert [piece.text or (piece.juan, piece.page) for piece in first] == [
        *[("1", "1a"), "𣏌縣", "注", "王", ("", "1b"), "安石"]
    ]
    assert [piece.text for piece in second] == ["曰", "終"]
    assert layout.paragraphs(document, 4, 7)[0][0] == ("citation", "", "1", "1b")


@given(st.text("天𣏌\n", max_size=60), st.data())
def test_pages_show_every_character_and_note_once(text, data):
    offsets = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=5)))
    document = Document("", text, notes=[Note(offset, "注") for offset in offsets])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "PAGE_CHARACTERS", 4)
        starts = layout.page_starts(text)
    pages = zip(starts, [*starts[1:], len(text)], strict=True)
    shown = "".join(
        p.text for page in pages for ps in layout.paragraphs(document, *page) for p in ps
    )
    assert shown.replace("注", "") == text.replace("\n", "")
    assert shown.count("注") == len(offsets)


def test_value_filter_matches_the_other_script(client, make_corpus):
    corpus = make_corpus({"poems.csv": "author,text\n陸游,天下為公\n蘇軾,大江東去\n"})
    response = client.get(corpus.get_absolute_url(), {"field": "author", "value": "陆游"})
    assert [row["opening"] for row in response.context["page"]] == ["天下為公"]
    assert f"value={quote('陸游')}&amp;corpus={corpus.pk}" in response.text


def test_search_total_counts_documents_found_only_by_commentary(client, make_corpus):
    texts = ["天下(天下也)", "大道(天下也)", "天下", "大道"]
    files = {
        f"KR0x0001_00{juan}.txt": f"#+TITLE: 紀\n<pb:KR0x0001_WYG_00{juan}-1a>¶\n{text}¶\n"
        for juan, text in enumerate(texts, 1)
    }
    response = client.get(make_corpus(files).get_absolute_url(), {"q": "天下"})
    assert "3 documents, 1 of them only by their commentary" in response.text


def test_matching_a_repeated_value_is_linear():
    count = 300
    catalogue = pl.DataFrame({"id": range(count), "title": "卷", "file": "a.csv"})
    sheet = pl.DataFrame({sheets.ID_COLUMN: list(map(str, range(count))), "file": "a.csv"})
    assert len(sheets._pairs(catalogue, sheet, "file")) <= 2 * count
    assert sheets.keys(catalogue, sheet) == [sheets.ID_COLUMN]


def test_a_sheet_too_wide_for_its_corpus_is_refused(bring, corpus, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_CATALOGUE_CELLS", 2 * corpus.document_count)
    assert "The sheet has 3 columns, and the limit" in bring("title,a,b\n示兒,1,2\n".encode()).text
    assert bring("title,a\n示兒,1\n".encode()).context["plan"].matched == 1
