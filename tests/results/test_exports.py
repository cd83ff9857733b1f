import random
import re
import struct
import tempfile
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from lxml import etree, html
from python_calamine import CalamineWorkbook

from analysis import InputError, discover, read
from analysis.corpus import Document, read_segmented, read_word_list
from analysis.results.exports import (
    FORMATS,
    excel,
    format_named,
    markup,
    markus,
    plain,
    sentences,
    zips,
)
from tests.results.editions import ANNALS, LIVES, corpora, rows_of, run_of, small_run

KINDS = {"王安石": "Person", "高宗": "廟 號<", "庆历": "date"}
MARKED_UP = [
    ("tei", ".zip"),
    ("tei", ".xml"),
    ("markus", ".zip"),
    ("markus", ".html"),
    ("docuxml", ".xml"),
    ("docuxml", ".zip"),
]
quick = settings(max_examples=15)


@pytest.fixture(scope="module")
def run():
    return small_run()


@pytest.fixture
def export(run, tmp_path):
    def write(name, suffix=None, run=run, **options):
        chosen = format_named(name)
        return chosen.write(run, tmp_path / f"out{suffix or chosen.suffix}", **options)

    return write


@contextmanager
def small_batches():
    """A folder, while every batch is so small that its edges fall everywhere."""
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as folder:
        patch.setattr(markup, "CHARACTERS_AT_ONCE", 23)
        patch.setattr(plain, "CHARACTERS_AT_ONCE", 23)
        patch.setattr(sentences, "TOKENS_AT_ONCE", 19)
        patch.setattr(sentences, "MAX_TOKENS", 5)
        yield Path(folder)


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def tokens_of(run):
    return [run.text(start, end) for start, end, _ in zip(*run.tokens, strict=True)]


def test_the_word_table_has_kinds_and_on_request_tentative_words(export):
    text = "".join(random.Random(0).choices("天地玄黃宇宙洪荒日月盈昃辰宿列張", k=5000))
    run = discover([Document("", text), ANNALS], known=["王安石"], selection="bic")
    words = rows_of(export("words-csv", run=run, kinds=KINDS).read_bytes())
    assert [row["word"] for row in words] == run.words["word"].to_list()
    assert {row["word"]: row["kind"] for row in words if row["kind"]} == {"王安石": "Person"}
    more = rows_of(export("all-words-csv", run=run).read_bytes())
    assert len(more) - len(words) == run.summary["tentative"] > 0


def test_sentences_keep_their_spacing_citation_and_commentary(export):
    rows = rows_of(export("csv", kinds=KINDS).read_bytes())
    assert [(row["citation"], row["text"], row["commentary"]) for row in rows[:3]] == [
        ("宋史 卷1 1a–1b", "慶厯元年，王安石至京。", "王安石字介甫"),
        ("宋史 卷1 1b", "上曰：「可。」", ""),
        ("宋史 卷2 1a", "王安石見髙宗，奉　詔  譯第16卷。", "又見別傳"),
    ]
    assert rows[0]["tokens"] == "慶厯 元 年 ， 王安石 至 京 。"
    assert rows[0]["kinds"] == "慶厯/date 王安石/Person"
    assert rows[3]["document"] == "'=1+1<script>/.."


@quick
@given(corpora)
def test_the_tables_hold_every_token_and_note_once_in_its_place(corpus):
    run = run_of(corpus)
    with small_batches() as folder:
        by_sentence = rows_of(FORMATS["sentences-csv"].write(run, folder / "s").read_bytes())
        by_token = rows_of(FORMATS["tokens-csv"].write(run, folder / "t").read_bytes())
    assert [row["token"].replace("'=", "=") for row in by_token] == tokens_of(run)
    figures = [float(row["boundary_probability"]) for row in by_token]
    assert figures == pytest.approx(run.boundaries[run.tokens.starts], abs=0.0051)
    for number, row in enumerate(by_sentence, 1):
        own = [token for token in by_token if token["sentence"] == str(number)]
        assert row["boundary_probabilities"].split() == [t["boundary_probability"] for t in own]
        assert len(row["tokens"].split(" ")) == len(own) <= 5
        text = row["text"][own[0]["token"] == "'=" :]
        assert any(d.text.startswith(text, int(row["position"])) for d in corpus)
    for rows in (by_sentence, by_token):
        notes = [note for row in rows for note in row.get("commentary", "").split(" | ") if note]
        assert notes == [note.text for document in corpus for note in document.notes]


@pytest.mark.parametrize("text", ["天下之" * 6000, "一" * 1_000_000, "天" + "1" * 40_000], ids=len)
def test_an_unpunctuated_text_fits_excel(export, text):
    rows = rows_of(export("csv", run=discover([Document("長", text)])).read_bytes())
    assert "".join(row["text"] for row in rows) == text
    assert max(len(cell) for row in rows for cell in row.values()) <= 32_767


def test_the_workbook_keeps_text_as_text_and_numbers_as_numbers(export, monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 5)
    odd = Document("_x0041_x0042_", "天\x01下&")
    run = discover([ANNALS, LIVES, odd], known=["王安石"])
    book = CalamineWorkbook.from_path(export("xlsx", run=run, kinds=KINDS))
    assert book.sheet_names == ["Words", "Sentences", "Sentences 2", "Documents"]
    words, first, second, documents = (
        book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    )
    assert words[1][:3] + words[1][5:] == [1, "王安石", 4, "Person"]
    assert first[0] == second[0]
    assert first[4][:4] == [LIVES.title, f"{LIVES.title} ¶1", 0, "高宗問王安石。"]
    assert second[-1][3] == "天 下&"
    assert [row[0] for row in documents] == ["title", ANNALS.title, LIVES.title, odd.title]


def test_spaced_text_has_a_safely_named_file_for_each_document(export, run):
    files = members(export("txt"))
    assert list(files) == ["1_本紀.txt", "2_=1+1_script__...txt"]
    assert files["1_本紀.txt"].startswith("慶厯 元 年 ， 王安石 至 京 。")
    assert "".join(files.values()).split() == tokens_of(run)
    assert export("txt", ".txt").read_text("utf-8") == "".join(files.values())


@quick
@given(corpora)
def test_spaced_text_gives_each_document_its_own_lines(corpus):
    run = run_of(corpus)
    with small_batches() as folder:
        files = members(FORMATS["spaced-text"].write(run, folder / "out.zip"))
    expected = [re.sub(r"[^\S\n]", "", document.text) + "\n" for document in corpus]
    assert [text.replace(" ", "") for text in files.values()] == expected


def test_a_zip_of_short_and_long_files_is_whole_read_from_either_end(tmp_path):
    contents = {f"{n}_卷.txt": b"ab" * size for n, size in enumerate([0, 1, 5000, 1024, 1025, 3])}
    with (tmp_path / "out.zip").open("wb") as file, zips.new_zip(file) as archive:
        for name, content in contents.items():
            zips.add_to_zip(archive, name, [content[:7], content[7:]])
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents
        # Some programs go by the header before each file, not by the directory at the end.
        for member in archive.infolist():
            sizes = struct.unpack_from(
                "<3L", Path(file.name).read_bytes(), member.header_offset + 14
            )
            assert sizes == (member.CRC, member.compress_size, member.file_size)


def test_keyword_lists_have_a_word_a_line(export, run):
    assert export("markus-keywords").read_text("utf-8").splitlines() == run.words["word"].to_list()
    lists = {name[2:]: text for name, text in members(export("markus-lists", kinds=KINDS)).items()}
    assert (lists["Person.txt"], lists["廟 號_.txt"]) == ("王安石\n", "高宗\n")
    assert "安石" in lists["words.txt"].split()


def test_a_jieba_dictionary_has_whole_counts_and_jiebas_tags(export, run):
    path = export("jieba", kinds=KINDS)
    assert {"王安石 4 nr", "高宗 3", "安石 1"} < set(path.read_text("utf-8").splitlines())
    assert [entry.word for entry in read_word_list(path)] == run.words["word"].to_list()


def test_conllu_marks_documents_citations_kinds_and_spacing(export):
    lines = export("conllu", kinds=KINDS).read_bytes().decode().split("\n")
    assert lines[:8] == [
        "# newdoc id = 1",
        "# title = 本紀",
        "# newpar",
        "# sent_id = 1",
        "# citation = 宋史 卷1 1a–1b",
        "# commentary = 王安石字介甫",
        "# text = 慶厯元年，王安石至京。",
        "1\t慶厯\t_\t_\t_\t_\t_\t_\t_\tKind=date|SpaceAfter=No",
    ]
    tags = {cells[1]: cells[3] for line in lines if len(cells := line.split("\t")) == 10}
    assert (tags["，"], tags["16"], tags["卷"]) == ("PUNCT", "NUM", "_")


@quick
@given(corpora)
def test_conllu_tokens_rebuild_each_sentence(corpus):
    run = run_of(corpus)
    with small_batches() as folder:
        path = FORMATS["conllu"].write(run, folder / "out.conllu")
        content, again = path.read_bytes().decode(), read_segmented(path)
    assert [token for line in again for token in line] == tokens_of(run)
    assert content.count("# newdoc id") == len(corpus)
    assert content.count("# newpar") == sum(len(d.text.split("\n")) for d in corpus)
    for block in content.removesuffix("\n\n").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        assert [(row[0], len(row)) for row in rows] == [(str(n + 1), 10) for n in range(len(rows))]
        text = "".join(row[1] + " " * (row[9] == "_") for row in rows)
        assert f"# text = {text.rstrip()}\n" in block


def test_tei_marks_words_punctuation_pages_and_kinds(export):
    text = members(export("tei", kinds=KINDS))["1_本紀.xml"]
    assert etree.fromstring(text.encode()).tag == "{http://www.tei-c.org/ns/1.0}TEI"
    assert '<p><milestone unit="juan" n="1"/><pb n="1a"/>　<date><w>慶厯</w></date>' in text
    assert '<persName><w>王<note place="inline">王安石字介甫</note><pb n="1b"/>安石</w>' in text
    assert '<rs type="廟_號_"><w>髙宗</w></rs><pc>，</pc>' in text
    assert "<w>16</w>" in text


def test_tei_keeps_the_description_of_a_character_outside_unicode(export):
    document = Document("甲", "\ue000天\ue000\ue000", glyphs={"\ue000": "[糸*斥]"})
    (again,) = read(export("tei", run=discover([document]))).documents
    assert (again.text, again.glyphs) == (document.text, document.glyphs)


def test_markus_tags_kinds_or_else_every_word(export):
    def tagged(**options):
        page = html.fromstring(export("markus", ".html", **options).read_text("utf-8"))
        assert not page.xpath("//script")
        return {span.text: span.get("type") for span in page.find_class("markup")}

    assert tagged(kinds={"王安石": "person"}) == {"王安石": "fullName"}
    assert tagged() == dict.fromkeys(["王安石", "高宗", "髙宗", "慶曆", "慶厯"], "term")


def test_markus_keeps_commentary_as_comments(export):
    page = html.fromstring(export("markus", ".html").read_text("utf-8"))
    comments = [span.get("value") for span in page.find_class("commentContainer")]
    assert comments == ['["王安石字介甫"]', '["又見別傳"]', "[]", "[]"]


def test_a_long_document_is_parted_for_markus(export, monkeypatch):
    monkeypatch.setattr(markus, "FILE_BYTES", 5000)
    document = Document("長", "\n".join(["王安石至京。" * 5] * 30))
    path = export("markus", run=discover([document], known=["王安石"]))
    sizes = [len(text.encode()) for text in members(path).values()]
    assert len(sizes) > 1
    assert max(sizes) < 5000
    assert "\n".join(part.text for part in read(path).documents) == document.text


def test_docuxml_has_standard_and_declared_tags_and_metadata(export):
    path = export("docuxml", kinds=KINDS)
    root = etree.parse(path)
    assert root.xpath("//tag/@name") == ["Udef_廟_號_"]
    assert root.xpath("//Udef_廟_號_/text()") == ["髙宗", "高宗", "高宗"]
    assert len(root.xpath("//PersonName")) == 4
    assert root.xpath("//CommentItem/text()") == [note.text for note in ANNALS.notes]
    again = read(path).documents[0]
    assert again.title == ANNALS.title
    assert (
        again.metadata.items() >= {"work": "宋史", "author": "脫脫", "shelf_mark": "A<1>"}.items()
    )


@pytest.mark.parametrize("kind", ["1st", "a:b", "㈠", "²", "𣏌", "\x01", "⑴", "e\u0301", "a b"])
def test_any_kind_makes_well_formed_xml(export, kind):
    assert len(etree.parse(export("docuxml", kinds={"高宗": kind})).xpath("//tag")) == 1


@quick
@given(corpora)
def test_what_is_exported_imports_again(corpus):
    run = run_of(corpus)
    for name, suffix in MARKED_UP:
        with small_batches() as folder:
            path = format_named(name).write(run, folder / f"out{suffix}", kinds=KINDS)
            again = read(path).documents
        assert "\n".join(d.text for d in again) == "\n".join(d.text for d in corpus)
        if suffix != ".html":
            assert [d.title for d in again] == [d.title for d in corpus]
        if name == "tei":
            assert [d.notes for d in again] == [d.notes for d in corpus]
            assert [d.citations for d in again] == [d.citations for d in corpus]


@pytest.mark.parametrize("name", ["tei", "markus", "docuxml"])
def test_the_real_samples_import_again(data, export, name):
    corpus = read(data / "formats")
    again = read(export(name, run=discover(corpus))).documents
    assert "\n".join(d.text for d in again) == "\n".join(d.text for d in corpus.documents if d.text)
    if name == "tei":
        for before, after in zip(corpus.documents, again, strict=True):
            assert (after.notes, after.citations) == (before.notes, before.citations)


@pytest.mark.parametrize("name", ["all-words-csv", "tokens-csv", "markus-keywords", "jieba", "tei"])
def test_a_forbidden_word_is_in_no_export(export, name):
    run = discover([Document("", "上曰。曰可。" * 50)], forbidden=["上曰"], known=["曰可"])
    text = export(name, ".out", run=run, kinds={"上曰": "formula"}).read_text("utf-8")
    assert "曰可" in text
    assert "上曰" not in text


@pytest.mark.parametrize("name", FORMATS)
def test_a_run_with_no_words_and_empty_documents_exports(export, name):
    notes = ANNALS.notes[:1]
    empty = Document("空", "", notes=[note._replace(offset=0) for note in notes])
    run = discover([empty, Document("甲", "天"), empty])
    assert export(name, run=run, kinds=KINDS).is_file()


@pytest.mark.parametrize(
    "name", ["tokens-csv", "xlsx", "txt", "markus", "docuxml", "tei", "conllu"]
)
def test_a_cancelled_export_leaves_the_earlier_file_and_nothing_else(export, tmp_path, name):
    def cancel(stage, done):
        if done > 0:
            raise KeyboardInterrupt

    path = export(name)
    content = path.read_bytes()
    with small_batches(), pytest.raises(KeyboardInterrupt):
        export(name, progress=cancel)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == content


def test_an_unknown_format_is_answered_with_the_known_ones():
    assert format_named("CoNLL-U") is FORMATS["conllu"]
    with pytest.raises(InputError, match=r"pdf.*words-csv"):
        format_named("pdf")
