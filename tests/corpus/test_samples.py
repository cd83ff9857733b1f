"""Real editions."""

import re

import pytest

from analysis import InputError
from analysis.corpus import Variants, read, read_segmented, read_word_list

SAMPLES = {
    "cbeta_T08n0235_001.xml": ("tei", "一切有為法，\n如夢、幻、泡、影，"),
    "cbeta_T08n0251_001.xml": ("tei", "照見五蘊皆空"),
    "daodejing_with_toc_fields.docx": ("docx", "道可道也，非恒道也"),
    "docuxml_tang_poems.xml": ("docuxml", "徒言樹桃李，此木豈無陰"),
    "extb_ganlu_zishu.txt": ("text", "唐顔元孫撰"),
    "gb18030_jinguangming.txt": ("text", "金光明忏法补助仪"),
    "jieba_userdict.txt": ("text", "云计算"),
    "kanbun_dainihonshi.txt": ("text", "皇朝敬神祇"),
    "kanripo_KR2a0001_201.txt": ("kanripo", "五帝、三代之記，尚矣"),
    "kanripo_KR4d0076_001.txt": ("kanripo", "鄭州西門之外"),
    "lunyu.docx": ("docx", "先王之道斯为美"),
    "markus_cbdb_124694.html": ("markus", "樂善，伊勒忒氏"),
    "markus_logart.html": ("markus", "滕毅字仲弘鎮江人"),
    "mengzi.epub": ("epub", "孟子見梁惠王"),
    "wikisource_export_mengxi_02.txt": ("text", "三司使班在翰林學士之上"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_has_its_text_and_no_markup(data, name):
    format_name, passage = SAMPLES[name]
    corpus = read(data / "formats" / name)
    text = "\n".join(document.text for document in corpus.documents)
    assert corpus.files[0].format == format_name
    assert passage in text
    assert not re.search(r"[<>¶\ufffd]|&\w+;|PAGEREF|HYPERLINK|#\+", text)


def test_the_sample_that_is_a_picture_in_spite_of_its_name_is_refused(data):
    with pytest.raises(InputError, match="image/jpeg"):
        read(data / "formats/gbk_with_bad_bytes.txt")


def test_no_character_of_a_kanripo_file_is_lost(data):
    path = data / "formats/kanripo_KR4d0076_001.txt"
    (document,) = read(path).documents
    body = re.sub("#.*", "", path.read_text("utf-8"))
    ours = document.text + "".join(note.text for note in document.notes)
    han = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")
    assert sorted(han.findall(ours)) == sorted(han.findall(body))


def test_names_are_whole_in_the_siku_songshi(data):
    documents = read(data / "corpora/songshi-kanripo.zip").documents
    parts = [part for d in documents for part in (d.text, *(note.text for note in d.notes))]
    folded = Variants.default().fold("\n".join(parts))
    assert len(documents) == 497
    assert all(document.citations[0].offset == 0 for document in documents)
    assert folded.count("王安石") >= 412
    assert folded.count("慶曆") >= 386


def test_real_lists_and_segmented_texts_load(data):
    assert len(read_word_list(data / "lists/cbdb-persons.txt")) > 409_000
    assert read_word_list(data / "formats/jieba_userdict.txt")[-1].word == "Edu Trust认证"
    assert read_segmented(data / "gold/zuozhuan-tagged.txt")[1] == ["惠公", "元妃", "孟子", "。"]
