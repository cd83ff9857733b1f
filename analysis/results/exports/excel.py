"""Any table as CSV that Excel opens whole and as it was written."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import IO

import polars as pl
import polars.selectors as cs

from analysis.corpus.fields import FORMULA_START
from analysis.drafts import drafting, whole_file
from analysis.results.exports.zips import is_zip, new_zip

MAX_ROWS = 1_048_575  # below the header
# Excel counts UTF-16 units, of which a rare character takes two, up to 32,767.
MAX_CELL = 16_383


def write_csv(table: pl.DataFrame | Iterable[pl.DataFrame], path: str | PathLike[str]) -> Path:
    """Writes a table, or its consecutive parts, and returns the file written.

    That is `path`, unless there are too many rows for one sheet: then it is a zip of numbered
    files, such as songshi.csv.zip. (songshi.zip might be the corpus.)
    """
    path = Path(path)
    with drafting(path) as folder:
        sheets: list[Path] = []
        for opens, rows in sheet_rows(table):
            if opens:
                sheets.append(folder / f"{path.stem}-{len(sheets) + 1}.csv")
            with sheets[-1].open("ab") as file:
                write_rows(rows, file, opens)
        if len(sheets) == 1 and not is_zip(path):
            return sheets[0].replace(path)
        path = path if is_zip(path) else path.with_name(f"{path.name}.zip")
        with whole_file(path) as target, new_zip(target) as archive:
            for sheet in sheets:
                archive.write(sheet, sheet.name)
    return path


def write_rows(rows: pl.DataFrame, file: IO[bytes], has_header: bool) -> None:
    """Appends `rows` from `sheet_rows` to `file`, after a BOM and the header if `has_header`."""
    _as_text(rows).write_csv(file, include_bom=has_header, include_header=has_header)


def sheet_rows(table: pl.DataFrame | Iterable[pl.DataFrame]) -> Iterator[tuple[bool, pl.DataFrame]]:
    """Rows whose cells fit Excel's, each lot with whether it opens a new sheet."""
    room = None
    for part in [table] if isinstance(table, pl.DataFrame) else table:
        rows = _continue_long_cells(_flat(part))
        while room is None or rows.height:
            opens, room = not room, room or MAX_ROWS
            lot, rows = rows[:room], rows[room:]
            room -= lot.height
            yield opens, lot


def _flat(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(
        cs.list().cast(pl.List(pl.String)).list.join(" "),
        (cs.categorical() | cs.enum()).cast(pl.String),
    )


def _continue_long_cells(table: pl.DataFrame) -> pl.DataFrame:
    """A cell that is too long goes on in the rows below, in which other cells are empty."""
    fitting = table.select(cs.string().str.len_bytes().le(MAX_CELL).all())
    if all(column.item() for column in fitting):
        return table
    longest = pl.max_horizontal(cs.string().str.len_chars().fill_null(0), 1)
    skips = table.select(pl.int_ranges(0, longest, MAX_CELL)).to_series()
    skip = pl.lit(skips.explode())
    rows = pl.int_range(table.height, eager=True).repeat_by(skips.list.len()).explode()
    goes_on = (skip == 0) | (skip < cs.string().str.len_chars())
    return table[rows].with_columns(
        pl.when(goes_on).then(cs.string().str.slice(skip, MAX_CELL)),
        pl.when(skip == 0).then(~cs.string()),
    )


def _as_text(table: pl.DataFrame) -> pl.DataFrame:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    # Looking is several times quicker than rewriting, and few columns need it.
    looked = table.select(cs.string().str.contains(f"{FORMULA_START}|^$").any())
    unsafe = cs.by_name([column.name for column in looked if column.item()])
    guarded = table.with_columns(unsafe.str.replace(FORMULA_START, "'$1").replace("", None))
    guarded.columns = (
        pl.Series(table.columns, dtype=pl.String).str.replace(FORMULA_START, "'$1").to_list()
    )
    return guarded
