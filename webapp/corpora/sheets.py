"""Metadata from a sheet: rows are matched to documents by one column, and the others are copied."""

import uuid
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import polars as pl
from django.conf import settings
from django.utils.translation import gettext_noop

from analysis.drafts import whole_file
from analysis.messages import InputError, Progress, no_progress
from webapp.corpora import documents
from webapp.corpora.models import Corpus

ID_COLUMN = "document id"
BATCH = 2000
# A column of a sheet becomes a cell for every document, however few rows the sheet has.
MAX_CATALOGUE_CELLS = 30_000_000
ROWS_PER_WORKSHEET = 2**20 - 1
WRITING = gettext_noop("Writing the sheet")
APPLYING = gettext_noop("Copying the metadata")


@dataclass
class Plan:
    matched: int
    unmatched: list[str]
    changes: pl.DataFrame  # id, column, old, new


def path_of(token: uuid.UUID) -> Path:
    return settings.FILE_UPLOAD_TEMP_DIR / f"sheet-{token.hex}.parquet"


def keep(sheet: pl.DataFrame) -> uuid.UUID:
    """Holds a sheet while its changes are looked over."""
    token = uuid.uuid4()
    sheet.select(pl.all().str.strip_chars().replace("", None)).write_parquet(path_of(token))
    return token


def kept(token: uuid.UUID) -> pl.DataFrame:
    if not path_of(token).exists():
        raise InputError("The sheet is no longer here. Choose it again.")
    return pl.read_parquet(path_of(token), glob=False)


def workbook_of(corpus: Corpus) -> Path:
    return settings.FILE_UPLOAD_TEMP_DIR / f"metadata-{corpus.revision.hex}.xlsx"


def write_workbook(corpus: Corpus, progress: Progress = no_progress) -> None:
    """The metadata in the shape in which it can come back. Every cell is text."""
    import xlsxwriter

    table = _as_sheet(documents.catalogue(corpus))
    with whole_file(workbook_of(corpus)) as file:
        workbook = xlsxwriter.Workbook(file, {"constant_memory": True})
        text = workbook.add_format({"num_format": "@"})
        for start in range(0, len(table) or 1, ROWS_PER_WORKSHEET):
            worksheet = workbook.add_worksheet()
            worksheet.set_column(0, table.width + 10, 18, text)
            worksheet.freeze_panes(1, 0)
            rows = table.slice(start, ROWS_PER_WORKSHEET).iter_rows()
            for row, cells in enumerate(chain([table.columns], rows)):
                progress(WRITING, (start + row) / (len(table) + 1))
                for column, cell in enumerate(cells):
                    if cell:
                        worksheet.write_string(row, column, cell)
        workbook.close()


def _as_sheet(catalogue: pl.DataFrame) -> pl.DataFrame:
    fields = [f for f in documents.fields(catalogue) if f not in (ID_COLUMN, "title")]
    return catalogue.select(
        pl.col("id").cast(pl.String).alias(ID_COLUMN),
        "title",
        *(pl.col(documents.column(field)).alias(field) for field in fields),
    )


def _target(catalogue: pl.DataFrame, heading: str) -> str:
    """The catalogue's column for a heading, whatever its letter case."""
    known = {field.casefold(): documents.column(field) for field in documents.fields(catalogue)}
    known |= {field: documents.column(field) for field in documents.fields(catalogue)}
    known |= {ID_COLUMN: "id", "title": "title"}
    return known.get(heading) or known.get(heading.casefold()) or documents.column(heading)


def _get_cells(sheet: pl.DataFrame, heading: str) -> pl.Series:
    """Return a column under a fixed name: polars reads a `heading` such as `^a$` as a regex."""
    return sheet.get_column(heading).rename("cell")


def _pairs(catalogue: pl.DataFrame, sheet: pl.DataFrame, key: str) -> pl.DataFrame:
    """Each document's id with the number of its row.

    A heading that names no field may still hold titles or file names, under any name.
    """
    target = _target(catalogue, key)
    names = [target]
    if target == documents.column("file") or target not in catalogue.columns:
        names = [n for n in ("title", "file", documents.column("file")) if n in catalogue.columns]
    rows = _get_cells(sheet, key).to_frame("key").with_row_index("row")
    # Two rows show that a value is ambiguous. Joining all of them would be quadratic.
    rows = rows.filter(pl.int_range(pl.len()).over("key") < 2)
    keys = pl.concat([catalogue.select("id", key=pl.col(name).cast(pl.String)) for name in names])
    return keys.unique(maintain_order=True).join(rows, on="key", maintain_order="left")


def keys(catalogue: pl.DataFrame, sheet: pl.DataFrame) -> list[str]:
    """The columns that can tell which documents a row describes, the most telling first."""
    if len(catalogue) * sheet.width > MAX_CATALOGUE_CELLS:
        raise InputError(
            "The sheet has {count:,} columns, and the limit for a corpus of {documents:,}"
            " documents is {limit:,}. Delete the columns that you do not need.",
            count=sheet.width,
            documents=len(catalogue),
            limit=MAX_CATALOGUE_CELLS // len(catalogue),
        )
    merit = {}
    for heading in sheet.columns:
        pairs = _pairs(catalogue, sheet, heading)
        if len(pairs) and pairs["id"].is_unique().all():
            merit[heading] = (_target(catalogue, heading) == "id", len(pairs["row"].unique()))
    if not merit:
        raise InputError(
            "No column of the sheet tells which document each row describes. It needs a column"
            " of titles, file names or document ids, or of a field such as the author, in which"
            " no value comes twice."
        )
    return sorted(merit, key=merit.__getitem__, reverse=True)


def plan(catalogue: pl.DataFrame, sheet: pl.DataFrame, key: str) -> Plan:
    """An empty cell changes nothing."""
    pairs = _pairs(catalogue, sheet, key)
    current = pairs.select("id").join(catalogue, on="id", maintain_order="left")
    schema = {"id": pl.Int64, "column": pl.String, "old": pl.String, "new": pl.String}
    changes = [pl.DataFrame(schema=schema)]
    for heading in sheet.columns:
        target = _target(catalogue, heading)
        if heading != key and target != "id":
            cells = current.select(
                "id",
                column=pl.lit(target),
                old=pl.col(target) if target in current.columns else pl.lit(None, pl.String),
                new=_get_cells(sheet, heading).gather(pairs["row"]),
            )
            differs = pl.col("new").ne_missing(pl.col("old").str.strip_chars())
            changes.append(cells.filter(pl.col("new").is_not_null(), differs))
    given = _get_cells(sheet, key).drop_nulls()
    unmatched = given.filter(~given.is_in(pairs["key"].implode())).to_list()
    return Plan(len(pairs), unmatched, pl.concat(changes).sort("id", maintain_order=True))


def apply(corpus: Corpus, sheet: pl.DataFrame, key: str, progress: Progress) -> None:
    """Writes in batches, so that nobody waits long for the database. Repeating it is harmless."""
    changes = plan(documents.catalogue(corpus), sheet, key).changes
    try:
        for start in range(0, len(changes), BATCH):
            progress(APPLYING, start / len(changes))
            cells: dict[int, dict[str, str]] = {}
            for number, column, _, new in changes.slice(start, BATCH).iter_rows():
                cells.setdefault(number, {})[column] = new
            documents.edit(corpus, cells)
    finally:
        documents.revise(corpus)
