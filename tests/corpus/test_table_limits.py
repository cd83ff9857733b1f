"""Small files that describe huge tables are read cheaply or refused."""

import io
import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter.utility import xl_rowcol_to_cell

from analysis import InputError
from analysis.corpus import archives, read, read_table, read_word_list
from analysis.corpus.tables.compaction import compact_package
from analysis.corpus.tables.parser_process import open_parser
from tests.corpus.workbooks import (
    build_ods,
    build_ods_cell,
    build_ods_row,
    build_xls,
    build_xlsx,
    build_xlsx_cell,
    build_zip,
)

# Prints the documents' texts or the error, and the peak memory of the process and its children.
PROBE = """
import json, resource, sys
from analysis import InputError, read
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
try:
    outcome = sorted({document.text for document in read(sys.argv[1]).documents})
except InputError as error:
    outcome = str(error)
usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
print(json.dumps([outcome, sum(usage.ru_maxrss for usage in usages) * 1024]))
"""
LONG_TEXT = "天" * 4000
ODS_HEAD = build_ods_row(build_ods_cell("text")) + build_ods_row(build_ods_cell("天下"))
XLSX_HEAD = f"<row>{build_xlsx_cell('text')}</row><row>{build_xlsx_cell('天下')}</row>"


def build_stray_xlsx(reference):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("A1", ["text", "天下"])
        sheet.write(reference, "x")
    return buffer.getvalue()


def build_stray_ods(row_gap):
    gap = build_ods_row(build_ods_cell(repeat=16_384), repeat=row_gap)
    stray = build_ods_row(build_ods_cell(repeat=16_383), build_ods_cell("x"))
    return build_ods(ODS_HEAD + gap + stray)


def build_repeating_ods(text, columns, rows):
    return build_ods(ODS_HEAD + build_ods_row(build_ods_cell(text, columns), repeat=rows))


def build_repeating_xlsx(type_attribute, row_count, sheet_count=1):
    rows = f"<row><c {type_attribute}><v>0</v></c></row>" * row_count
    return build_xlsx(*[XLSX_HEAD + rows] * sheet_count, shared_strings=[LONG_TEXT])


def build_diagonal_xlsx(size):
    cells = (build_xlsx_cell("天", xl_rowcol_to_cell(index, index)) for index in range(size))
    return build_xlsx("".join(f"<row>{cell}</row>" for cell in cells))


READABLE = {
    "stray.xlsx": lambda: build_stray_xlsx("XFD6000"),
    "last-cell.xlsx": lambda: build_stray_xlsx("XFD1048576"),
    "no-references.xlsx": lambda: build_xlsx(
        XLSX_HEAD + "<row/>" * 6000 + f"<row>{'<c/>' * 16_383}{build_xlsx_cell('x')}</row>"
    ),
    "stray.ods": lambda: build_stray_ods(5000),
    "last-cell.ods": lambda: build_stray_ods(1_048_000),
    "trailing-commas.csv": lambda: "text" + "," * 16_000 + "\n" + "天下\n" * 6000,
    "empty-columns.csv": lambda: (
        "text," + ",".join(f"Column{i}" for i in range(16_000)) + "\n" + "天下\n" * 6000
    ),
}
REFUSED = {
    "rows.ods": (lambda: build_repeating_ods(LONG_TEXT, 1, 10**6), "repeated over many cells"),
    "columns.ods": (lambda: build_repeating_ods(LONG_TEXT, 16_000, 60), "repeated over many cells"),
    "cells.ods": (lambda: build_repeating_ods("x", 90, 10**6), "expand to more than 256 MB"),
    "more-cells.ods": (lambda: build_repeating_ods("x", 900, 10**6), "100,000,000 cells"),
    "spaces.ods": (
        lambda: build_repeating_ods('天<text:s text:c="30000"/>' * 10, 1, 10**4),
        "expand to more than 256 MB",
    ),
    "shared.xlsx": (lambda: build_repeating_xlsx('t="s"', 200_000), "repeats the same text"),
    "other-quotes.xlsx": (lambda: build_repeating_xlsx("t='s'", 200_000), "repeated over many"),
    "many-sheets.xlsx": (lambda: build_repeating_xlsx("t='s'", 2000, 100), "repeated over many"),
    "diagonal.xlsx": (lambda: build_diagonal_xlsx(9000), "stray cells"),
    "stray.xls": (lambda: build_xls(*[{(0, 0): "text", (65_535, 255): "x"}] * 8), "stray cells"),
    "shared.xls": (
        lambda: build_xls({(row, column): LONG_TEXT for row in range(60_000) for column in (0, 1)}),
        "repeated over many cells",
    ),
    "ragged.csv": (lambda: "天下\n" * 90_000 + "甲," * 1000, "90,001 rows and 1,000 columns"),
    "ragged.jsonl": (
        lambda: json.dumps(dict.fromkeys(range(999), "x")) + '\n{"text": "天下"}' * 90_000,
        "90,001 rows and 1,000 columns",
    ),
    "wide.csv": (lambda: ("甲," * 2001 + "\n") * 2, "2,001 columns, and the limit is 2,000"),
}


@pytest.fixture
def probe_reading(save):
    if sys.platform != "linux":
        pytest.skip("the probe's units and limit are those of Linux")

    def probe(name, content):
        # The shell keeps this process's own peak out of the probe's, which a direct child inherits.
        command = ["sh", "-c", '"$@"; exit', "sh", sys.executable, "-c", PROBE, save(name, content)]
        return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))

    return probe


@pytest.mark.parametrize("name", READABLE)
def test_sparse_table_is_read_in_bounded_memory(probe_reading, name):
    texts, peak_bytes = probe_reading(name, READABLE[name]())
    assert texts == ["天下"]
    assert peak_bytes < 500e6


@pytest.mark.parametrize("name", REFUSED)
def test_expanding_table_is_refused_in_bounded_memory(probe_reading, name):
    build_content, cause = REFUSED[name]
    message, peak_bytes = probe_reading(name, build_content())
    assert name in message
    assert cause in message
    assert peak_bytes < 600e6


def test_word_lists_and_metadata_sheets_have_the_same_limits(save):
    stray = save("stray.xlsx", build_stray_xlsx("XFD1048576"))
    assert read_table(stray).rows() == [("天下", ""), ("", "x")]
    assert "天下" in [entry.word for entry in read_word_list(stray)]
    ragged = save("ragged.csv", "天下\n" * 11_000 + "甲," * 1000)
    for read_sheet in (read_table, read_word_list):
        with pytest.raises(InputError, match="Delete the columns that few rows use"):
            read_sheet(ragged)


def test_import_continues_after_failed_workbooks_and_leaves_no_process(save):
    good = build_xls({(0, 0): "text", (1, 0): "天下"})
    files = {
        "1.xls": good,
        "2.xls": build_xls({(0, 0): "text", (65_535, 255): "x"}),
        "3.xls": good[:5000],
        "4.xls": good,
    }
    children = psutil.Process().children()
    corpus = read(save("a.zip", build_zip(files)))
    assert [document.text for document in corpus.documents] == ["天下", "天下"]
    assert "stray cells" in str(corpus.files[1].error)
    assert "damaged" in str(corpus.files[2].error)
    assert set(psutil.Process().children()) <= set(children)


def test_moderate_repetition_is_read_in_full(save):
    corpus = read(save("a.ods", build_repeating_ods('甲<text:s text:c="3"/>乙', 1, 20_000)))
    assert [document.text for document in corpus.documents] == ["天下"] + ["甲   乙"] * 20_000


def assert_compaction_keeps_cells(data):
    """Compares with the parsed original, less its empty columns."""
    with open_parser() as parser:
        original = parser.parse_sheets(data, 1 << 28).get("S1", [])
        compacted = compact_package(archives.open_package(data, "a"), "a")
        rows = parser.parse_sheets(compacted, 1 << 28).get("S1", [])
    expected_columns = [column for column in zip(*original, strict=True) if any(column)]
    assert list(zip(*rows, strict=True)) == expected_columns


# A gap or a repeat count, and whether the cell has a value.
CELLS = st.lists(st.tuples(st.integers(1, 30), st.booleans()), max_size=5)
ROWS = st.lists(st.tuples(st.integers(1, 4), CELLS), max_size=5)


@given(ROWS)
def test_compaction_keeps_xlsx_cells(rows):
    xml, row_index = "", -1
    for row_gap, cells in rows:
        row_index, column_index = row_index + row_gap, -1
        xml += "<row>" if row_gap == 1 else f'<row r="{row_index + 1}">'
        for gap, has_value in cells:
            column_index += 1 if gap < 15 else gap
            address = xl_rowcol_to_cell(row_index, column_index)
            if has_value:
                xml += build_xlsx_cell(address, None if gap < 15 else address)
            else:
                xml += "<c/>" if gap < 15 else f'<c r="{address}" s="0"/>'
        xml += "</row>"
    assert_compaction_keeps_cells(build_xlsx(xml))


@given(ROWS)
def test_compaction_keeps_ods_cells(rows):
    xml = "".join(
        build_ods_row(
            *(build_ods_cell(f"{i}:{j}" * valued, n) for j, (n, valued) in enumerate(cells)),
            repeat=repeat,
        )
        for i, (repeat, cells) in enumerate(rows)
    )
    assert_compaction_keeps_cells(build_ods(xml))
