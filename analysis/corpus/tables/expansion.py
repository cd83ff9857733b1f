"""Gets the rows of a workbook in memory that is proportional to the size of the file."""

import re
import zipfile
from contextlib import suppress

from analysis.corpus import archives
from analysis.corpus.limits import WORKBOOK_BASE_BYTES, WORKBOOK_EXPANSION_FACTOR
from analysis.corpus.tables.compaction import compact_package, is_worksheet, parse_column
from analysis.corpus.tables.parser_process import (
    DamagedWorkbookError,
    MemoryLimitError,
    Sheets,
    open_parser,
)
from analysis.messages import InputError

_DIMENSION = re.compile(rb"""dimension ref=["']\w+:([A-Z]{1,3})(\d{1,9})""")
_SHARED_REFERENCE = re.compile(rb't="s"[^<>]{0,100}><v>(\d{1,9})<')
_MIN_SPARSE_CELLS = 1_000_000


def load_sheets(data: bytes, name: str) -> Sheets:
    """Parses the workbook `data` from the file `name`, compacting it if it is sparse."""
    package = archives.open_package(data, name) if data.startswith(archives.SIGNATURE) else None
    unpacked_size = archives.unpacked_size(package) if package else len(data)
    memory_limit = WORKBOOK_BASE_BYTES + WORKBOOK_EXPANSION_FACTOR * unpacked_size
    with open_parser() as parser:
        if package:
            # Compaction is slower than parsing, so it is left for the workbooks that need it.
            if not _inspect_worksheets(package, name, memory_limit):
                with suppress(MemoryLimitError, DamagedWorkbookError):
                    return parser.parse_sheets(data, memory_limit)
            data = compact_package(package, name)
        try:
            return parser.parse_sheets(data, memory_limit)
        except DamagedWorkbookError:
            raise archives.damaged(name) from None
        except MemoryLimitError:
            raise InputError(
                "The cells of {file} expand to more than {limit:,} MB, the limit for a workbook"
                " of its size. Delete any stray cells far from the table and any text that is"
                " repeated over many cells, or save the sheet as CSV.",
                file=name,
                limit=memory_limit >> 20,
            ) from None


def _inspect_worksheets(package: zipfile.ZipFile, name: str, memory_limit: int) -> bool:
    """Whether an XLSX sheet declares far more cells than it stores.

    Raises InputError if the shared strings alone would exceed `memory_limit`. Both tests only save
    a failed attempt: what they miss is stopped by the limit of the parser process.
    """
    part_names = package.namelist()
    string_sizes: list[int] = []
    if "xl/sharedStrings.xml" in part_names:
        strings = archives.unpack(package, "xl/sharedStrings.xml", name)
        *string_sizes, _ = map(len, strings.split(b"</si>"))
    max_string_size = max(string_sizes, default=0)
    is_sparse, text_bytes = False, 0
    for part_name in filter(is_worksheet, part_names):
        xml = archives.unpack(package, part_name, name)
        if dimension := _DIMENSION.search(xml, 0, 4096):
            cell_count = parse_column(dimension[1]) * int(dimension[2])
            is_sparse |= cell_count > max(len(xml), _MIN_SPARSE_CELLS)
        if xml.count(b't="s"') * max_string_size > memory_limit:
            indices = map(int, _SHARED_REFERENCE.findall(xml))
            text_bytes += sum(string_sizes[i] for i in indices if i < len(string_sizes))
    if text_bytes > memory_limit:
        raise InputError(
            "{file} repeats the same text in so many cells that it expands to {size:,} MB."
            " The limit for a workbook of its size is {limit:,} MB. Delete the repeated text.",
            file=name,
            size=text_bytes >> 20,
            limit=memory_limit >> 20,
        )
    return is_sparse
