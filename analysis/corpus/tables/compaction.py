"""Removes the empty rows and columns of XLSX and ODS sheets, so that a stray cell costs nothing.

Only start tags are rewritten, and calamine still decodes every value. A table does without empty
rows and columns in any case, so it is the same with and without compaction.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate

from analysis.corpus import archives
from analysis.corpus.limits import MAX_SHEET_CELLS
from analysis.corpus.tables.table import too_many_cells

_XLSX_TAG = re.compile(rb"<((?:\w+:)?(?:c|(row)))(\s[^<>]*|/)?>")
_XLSX_REFERENCE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,10})["']""")
_ODS_TAG = re.compile(rb"<table:(?:(table-row)|(?:covered-)?table-cell)(\s[^<>]*|/)?>")
_ODS_REPEAT = re.compile(rb"""(number-(?:rows|columns)-repeated\s*=\s*["'])(\d{1,18})""")
_ODS_VALUE = re.compile(rb"\s(?:office:[\w-]*value|table:formula)")
_ODS_MAX_COLUMNS = 16_384  # calamine ignores any beyond.

Replacements = Iterable[tuple[re.Match[bytes], bytes]]


def is_worksheet(part_name: str) -> bool:
    return "worksheets/" in part_name.lower() and part_name.lower().endswith(".xml")


def compact_package(package: zipfile.ZipFile, name: str) -> bytes:
    """A copy of `package`, the workbook in the file `name`, with its sheets compacted."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as copy:
        for part_name in dict.fromkeys(package.namelist()):
            content = archives.unpack(package, part_name, name)
            if is_worksheet(part_name):
                content = _replace_tags(content, _compact_xlsx_cells(content))
            elif part_name == "content.xml":
                content = _replace_tags(content, _compact_ods_repeats(content, name))
            copy.writestr(part_name, content)
    return buffer.getvalue()


def _replace_tags(xml: bytes, replacements: Replacements) -> bytes:
    buffer, offset = io.BytesIO(), 0
    for tag, replacement in replacements:
        buffer.write(xml[offset : tag.start()] + replacement)
        offset = tag.end()
    buffer.write(xml[offset:])
    return buffer.getvalue()


def parse_column(letters: bytes) -> int:
    """The number of the column `letters`, from 1 for A."""
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters.upper())))


def _format_column(number: int) -> bytes:
    quotient, remainder = divmod(number - 1, 26)
    return (_format_column(quotient) if quotient else b"") + bytes([65 + remainder])


def _iter_xlsx_cells(xml: bytes) -> Iterator[tuple[re.Match[bytes], int, int]]:
    """The start tag, row and column of each cell that is not an empty element.

    A row or cell without an `r` attribute follows the one before it.
    """
    get_column = cache(parse_column)
    row = column = 0
    for tag in _XLSX_TAG.finditer(xml):
        reference = _XLSX_REFERENCE.search(tag[0])
        if tag[2]:
            row, column = int(reference[2]) if reference else row + 1, 0
            continue
        column = get_column(reference[1]) if reference else column + 1
        if not tag[0].endswith(b"/>"):
            yield tag, int(reference[2]) if reference else row, column


def _compact_xlsx_cells(xml: bytes) -> Replacements:
    """Addresses each cell by the rank of its row and column among those that have cells."""
    rows, columns = set(), set()
    for _, row, column in _iter_xlsx_cells(xml):
        rows.add(row)
        columns.add(column)
    row_ranks = {row: rank for rank, row in enumerate(sorted(rows), 1)}
    letters = {column: _format_column(rank) for rank, column in enumerate(sorted(columns), 1)}
    for tag, row, column in _iter_xlsx_cells(xml):
        attributes = _XLSX_REFERENCE.sub(b"", tag[3] or b"")
        yield tag, b'<%b r="%b%d"%b>' % (tag[1], letters[column], row_ranks[row], attributes)


def _iter_ods_tags(xml: bytes) -> Iterator[tuple[re.Match[bytes], int, int]]:
    """Each start tag of a row or cell with the interval that it covers. A row's starts at 0."""
    column = 0
    for tag in _ODS_TAG.finditer(xml):
        count = int(repeat[2]) if (repeat := _ODS_REPEAT.search(tag[0])) else 1
        if tag[1]:
            column = 0
            yield tag, 0, count
        else:
            start, column = column, min(column + count, _ODS_MAX_COLUMNS)
            yield tag, start, column


def _compact_ods_repeats(xml: bytes, name: str) -> Replacements:
    """Lowers the repeat counts of empty rows and cells to leave out what no value lies in."""
    depth_changes = [0] * (_ODS_MAX_COLUMNS + 1)
    row_counts: dict[int, int] = {}  # By the offset of each row that has a value.
    row_offset = row_count = 0
    for tag, start, end in _iter_ods_tags(xml):
        if tag[1]:
            row_offset, row_count = tag.start(), end
        elif _ODS_VALUE.search(tag[0]):
            depth_changes[start] += 1
            depth_changes[end] -= 1
            row_counts[row_offset] = row_count
    ranks = [0, *accumulate(depth > 0 for depth in accumulate(depth_changes))]
    # calamine reports a sheet of more cells than this as it does a damaged file.
    if ranks[-1] * sum(row_counts.values()) > MAX_SHEET_CELLS:
        raise too_many_cells(name)
    for tag, start, end in _iter_ods_tags(xml):
        count = row_counts.get(tag.start(), 1) if tag[1] else ranks[end] - ranks[start]
        if count == end - start:
            continue
        if _ODS_REPEAT.search(tag[0]):
            yield tag, _ODS_REPEAT.sub(rb"\g<1>%d" % count, tag[0])
        else:
            yield tag, re.sub(rb"/?>$", rb' table:number-columns-repeated="0"\g<0>', tag[0])
