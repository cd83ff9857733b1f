from analysis.corpus import Citation, Note, cite, read
from analysis.corpus.glyphs import Glyphs

HEADER = """# -*- mode: mandoku-view -*-
#+TITLE: 試錄
#+PROPERTY: JUAN 卷九
<pb:KR9z0001_WYG_003-1a>¶
"""


def test_lines_and_pages_are_joined_and_cited(document):
    read = document(
        "a.txt", HEADER + "以王¶\n安¶\n<pb:KR9z0001_WYG_003-1b>¶\n石為相¶\n¶\n次年\tnote¶\n"
    )
    assert (read.title, read.text) == ("試錄 卷3", "以王安石為相\n次年")
    assert read.citations == [Citation(0, "3", "1a"), Citation(3, "3", "1b")]
    assert cite(read, 3) == "試錄 卷3 1b"


def test_a_note_is_whole_across_columns_lines_and_pages(document):
    read = document(
        "a.txt", HEADER + "王安(字介/甫撫)¶\n<pb:KR9z0001_WYG_003-1b>¶\n　(州/人)石曰¶\n"
    )
    assert (read.text, read.notes) == ("王安石曰", [Note(2, "字介甫撫州人")])
    assert read.citations[-1] == Citation(2, "3", "1b")


def test_a_lowered_passage_reads_on_but_a_heading_stands_alone(document):
    full = "天" * 14
    lines = [full] * 5 + ["地", "　　" + "題" * 11 + "王", "　　　安石", full]
    text = document("a.txt", HEADER + "¶\n".join(lines)).text
    assert text.split("\n") == [full * 5 + "地", "　　" + "題" * 11 + "王安石", full]


def test_headings_drawers_and_other_marks_are_not_text(document):
    body = "** 序\n子曰<md:KR9z0001_X_001-2a>¶\n# src: x\n:zhu:\n按語\n:END:\n學而¶\n"
    assert document("a.txt", HEADER + body).text == "序\n子曰學而"


def test_a_missing_character_is_one_character_and_the_same_in_every_file(document):
    one = document("a.txt", HEADER + "甲&KR0688;[糸*斥][桌-日+(ㄇ@(人/人))](注[門/里])[乙]")
    other = document("b.txt", HEADER + "[糸*斥]&KR0688;")
    assert [one.glyphs.get(c, c) for c in one.text] == [
        "甲",
        "&KR0688;",
        "[糸*斥]",
        "[桌-日+(ㄇ@(人/人))]",
        "[",
        "乙",
        "]",
    ]
    assert other.text == one.text[2] + one.text[1]
    assert one.text[1] == "\U0010d2b0"
    assert one.glyphs[one.notes[0].text[1]] == "[門/里]"


def test_no_two_compositions_share_a_character():
    glyphs = Glyphs()
    assert len({glyphs.character(f"[糸*{chr(0x4E00 + n)}]") for n in range(9000)}) == 9000


def test_the_contents_page_is_left_out(save, tmp_path):
    save("KR/Readme.org", "#+TITLE: 試錄\n* 目次")
    save("KR/KR9z0001_003.txt", HEADER + "天下")
    corpus = read(tmp_path / "KR")
    assert len(corpus.documents) == 1
    assert "contents page" in str(corpus.notices[0])
