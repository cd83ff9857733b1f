"""An Excel workbook of the words, the sentences and the documents.

XlsxWriter lays out the sheets, but writes cells one at a time, and a history has millions. So the
rows are written by polars, and put into the empty sheets.
"""

import io
import re
import zipfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import polars as pl
import xlsxwriter

from analysis.drafts import drafting, whole_file
from analysis.messages import Progress
from analysis.results.exports.escaping import escaped
from analysis.results.exports.excel import sheet_rows
from analysis.results.exports.kinds import Kinds
from analysis.results.exports.tables import sentence_table, word_table
from analysis.results.exports.zips import add_to_zip, new_zip
from analysis.results.metadata import metadata_table
from analysis.results.run import Run
from analysis.zip_streams import iter_file_chunks

_ROWS_AT_ONCE = 20_000
_WIDE = {"text", "tokens", "boundary_probabilities", "kinds", "commentary"}


class _Sheet(NamedTuple):
    name: str
    columns: list[str]
    rows: Path


def write_workbook(run: Run, path: Path, kinds: Kinds, progress: Progress) -> None:
    with drafting(path) as folder:
        sheets = [
            *_sheets("Words", _parts(word_table(run, kinds)), folder),
            *_sheets("Sentences", sentence_table(run, kinds, progress), folder),
            *_sheets("Documents", _parts(metadata_table(run)), folder),
        ]
        rows = {f"xl/worksheets/sheet{n}.xml": sheet.rows for n, sheet in enumerate(sheets, 1)}
        with _empty_workbook(sheets) as empty, whole_file(path) as file, new_zip(file) as book:
            for name in empty.namelist():
                if name not in rows:
                    book.writestr(name, empty.read(name))
                    continue
                # The size of the empty sheet is optional, and would now be wrong.
                layout = re.sub(rb"<dimension [^>]*>", b"", empty.read(name))
                head, end, tail = layout.partition(b"</sheetData>")
                add_to_zip(book, name, chain([head], iter_file_chunks(rows[name]), [end, tail]))


def _parts(table: pl.DataFrame) -> list[pl.DataFrame]:
    return list(table.iter_slices(_ROWS_AT_ONCE)) or [table]


def _sheets(name: str, table: Iterable[pl.DataFrame], folder: Path) -> list[_Sheet]:
    sheets: list[_Sheet] = []
    written = 0
    for opens, rows in sheet_rows(table):
        if opens:
            title, written = f"{name} {len(sheets) + 1}" if sheets else name, 1
            sheets.append(_Sheet(title, rows.columns, folder / title))
        cells = [_cell(pl.nth(number), dtype) for number, dtype in enumerate(rows.dtypes)]
        numbers = written + 1 + pl.int_range(pl.len())
        xml = pl.format(f'<row r="{{}}">{"{}" * len(cells)}</row>', numbers, *cells)
        with sheets[-1].rows.open("ab") as file:
            file.write(rows.select(xml.str.join().cast(pl.Binary)).item())
        written += rows.height
    return sheets


def _cell(column: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    if dtype.is_numeric():
        return pl.format("<c><v>{}</v></c>", column).fill_null("<c/>")
    # Excel would read _x0041_ as "A".
    text = escaped(column.str.replace_all(r"_(x[0-9A-Fa-f]{4})", "_x005F_$1"))
    cell = pl.format('<c t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>', text)
    return cell.fill_null("<c/>")


def _empty_workbook(sheets: list[_Sheet]) -> zipfile.ZipFile:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, columns, _ in sheets:
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for number, column in enumerate(columns):
                sheet.write_string(0, number, column, bold)
                sheet.set_column(number, number, 60 if column in _WIDE else 16)
    return zipfile.ZipFile(file)
