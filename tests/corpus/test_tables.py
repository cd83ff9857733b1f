import datetime

import pytest
import xlsxwriter

from analysis import InputError
from analysis.corpus import read, read_table

CLEAN = (
    "title,author,text\n春曉,孟浩然,春眠不覺曉，處處聞啼鳥。\n相思,王維,紅豆生南國，春來發幾枝。\n"
)
POEMS = [
    ("春曉", "孟浩然", "春眠不覺曉，處處聞啼鳥。"),
    ("相思", "王維", "紅豆生南國，春來發幾枝。"),
]


def poems(path, **options):
    return [(d.title, d.metadata["author"], d.text) for d in read(path, **options).documents]


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", "，"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("title,author,text", "標題,作者,正文").encode("big5"),
        CLEAN.replace("title,author,text", " Title ,AUTHOR,Text"),
        CLEAN.replace("\n", ",,\r\n,,,,\r\n"),
        "唐詩選\nExported:,2024\n\n" + CLEAN,
        CLEAN.replace("text", "詩句"),
    ],
    ids=range(11),
)
def test_a_sheet_reads_the_same_however_it_was_saved(save, content):
    assert poems(save("a.csv", content)) == POEMS


def test_a_sheet_without_a_header_loses_no_row(save):
    corpus = read(save("a.csv", CLEAN.partition("\n")[2]))
    assert [document.text for document in corpus.documents] == [poem[2] for poem in POEMS]


def test_the_text_column_can_be_named(save):
    path = save("a.csv", CLEAN)
    assert read(path, text_column="TITLE").documents[0].text == "春曉"
    with pytest.raises(InputError, match=r"no column poem\. Its columns are: title, author, text"):
        read(path, text_column="poem")


def test_cells_keep_their_quotes_separators_and_lines(save):
    corpus = read(save("a.csv", 'id,text\n007,"甲""乙\n\n丙"\n8,丁,戊\n9,\n'))
    assert [(d.metadata["id"], d.text) for d in corpus.documents] == [
        ("007", '甲"乙\n丙'),
        ("8", "丁,戊"),
    ]
    assert "left out: 1" in str(corpus.notices[0])
    assert read(save("a.tsv", 'id\ttext\n1\t"甲\n2\t乙\n')).documents[0].text == '"甲'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('id,text\n1,甲\n2,"乙\n3,丙\n', "line 3"),
        ("text,id\n甲,乙,1\n", "more cells than the header"),
    ],
)
def test_an_ambiguous_sheet_is_refused_with_the_cause(save, content, cause):
    with pytest.raises(InputError, match=cause):
        read(save("a.csv", content))


def test_a_workbook_gives_cells_as_they_would_be_typed(tmp_path):
    header = ["日期", "卷", "正文"]
    path = workbook(
        tmp_path / "a.xlsx",
        about=[["說明"]],
        one=[["日記"], [], header, [datetime.date(2012, 4, 2), 3, "甲"]],
        two=[header, ["慶曆", 1.5, "乙"]],
    )
    corpus = read(path)
    assert [(d.metadata["date"], d.metadata["卷"], d.text) for d in corpus.documents] == [
        ("2012-04-02", "3", "甲"),
        ("慶曆", "1.5", "乙"),
    ]
    assert "The sheet about of a.xlsx" in str(corpus.notices[0])


def test_json_lines_do_without_a_bad_line_but_a_metadata_sheet_does_not(save):
    path = save("a.jsonl", '{"Text": ["甲", "乙\\ud800"], "year": 1059}\n{oops\n\n{"Text": "丙"}\n')
    corpus = read(path)
    assert [(d.text, d.metadata.get("year")) for d in corpus.documents] == [
        ("甲\n乙", "1059"),
        ("丙", None),
    ]
    assert "line 2" in str(corpus.notices[0])
    with pytest.raises(InputError, match="line 2"):
        read_table(path)


def test_a_metadata_sheet_gets_the_usual_column_names(save):
    table = read_table(save("a.csv", "File;作者;朝代\n1.txt; 蘇軾 ;宋\n2.txt\n"))
    assert table.to_dict(as_series=False) == {
        "file": ["1.txt", "2.txt"],
        "author": ["蘇軾", ""],
        "朝代": ["宋", ""],
    }
