"""What `write_csv` writes, as chunks of bytes for a download."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from typing import NamedTuple

import polars as pl

from analysis.results.exports import excel
from analysis.results.table_parts import TableParts
from analysis.zip_streams import ZipMember, iter_zip_chunks

Table = pl.DataFrame | Iterable[pl.DataFrame]

_CHUNK_BYTES = 1 << 20
_SPOOL_MEMORY_BYTES = 32 << 20
# How much longer than its first rows a sheet's later rows may be, for the choice of Zip64.
_ROW_SIZE_MARGIN = 4


class Download(NamedTuple):
    name: str
    content_type: str
    content: bytes


class StreamedDownload(NamedTuple):
    name: str
    content_type: str
    chunks: Iterator[bytes]


class _Chunk(NamedTuple):
    sheet_number: int
    content: bytes


def csv_download(table: Table, stem: str) -> Download:
    """What `write_csv` would write, in memory, named `stem` with .csv or .zip."""
    name, content_type, chunks = stream_csv(table, stem)
    return Download(name, content_type, b"".join(chunks))


def stream_csv(table: Table, stem: str) -> StreamedDownload:
    """The same as `csv_download`, holding one part of `table` at a time.

    The name depends on the number of rows. Unless `table` is a DataFrame or TableParts, its first
    sheet is therefore computed here, and spooled to a temporary file if it is large.
    """
    if isinstance(table, TableParts):
        is_zip = table.row_count > excel.MAX_ROWS
        chunks = _iter_chunks(table, repeat_header=is_zip)
    elif isinstance(table, pl.DataFrame):
        is_zip = sum(opens for opens, _ in excel.sheet_rows(table)) > 1
        chunks = _iter_chunks(table)
    else:
        is_zip, chunks = _spool_first_sheet(_iter_chunks(table))
    if is_zip:
        contents = iter_zip_chunks(_iter_sheets(chunks), compress_level=1)
        return StreamedDownload(f"{stem}.zip", "application/zip", contents)
    contents = (chunk.content for chunk in chunks)
    return StreamedDownload(f"{stem}.csv", "text/csv; charset=utf-8", contents)


def _iter_chunks(table: Table, repeat_header: bool = True) -> Iterator[_Chunk]:
    """Without `repeat_header` there is one sheet, even if long cells add rows beyond MAX_ROWS."""
    sheet_number = 0
    for opens, rows in excel.sheet_rows(table):
        has_header = opens and (repeat_header or not sheet_number)
        sheet_number += has_header
        step = rows.height * _CHUNK_BYTES // (int(rows.estimated_size()) + 1) + 1
        for start in range(0, rows.height or 1, step):
            buffer = io.BytesIO()
            excel.write_rows(rows.slice(start, step), buffer, has_header and not start)
            yield _Chunk(sheet_number, buffer.getvalue())


def _spool_first_sheet(chunks: Iterator[_Chunk]) -> tuple[bool, Iterator[_Chunk]]:
    """Whether `chunks` has a second sheet, and the same content again."""
    overflow: list[_Chunk] = []

    def replay() -> Iterator[_Chunk]:
        with tempfile.SpooledTemporaryFile(_SPOOL_MEMORY_BYTES) as spool:
            for chunk in chunks:
                if chunk.sheet_number > 1:
                    overflow.append(chunk)
                    break
                spool.write(chunk.content)
            spool.seek(0)
            while content := spool.read(_CHUNK_BYTES):
                yield _Chunk(1, content)

    first_sheet = replay()
    opening = list(islice(first_sheet, 1))  # This fills the spool.
    return bool(overflow), chain(opening, first_sheet, overflow, chunks)


def _iter_sheets(chunks: Iterator[_Chunk]) -> Iterator[ZipMember]:
    for number, sheet in groupby(chunks, attrgetter("sheet_number")):
        contents = (chunk.content for chunk in sheet)
        opening = next(contents)
        row_size = len(opening) // max(opening.count(b"\n") - 1, 1)
        max_size = _ROW_SIZE_MARGIN * row_size * excel.MAX_ROWS
        yield ZipMember(f"part-{number}.csv", chain([opening], contents), max_size)
