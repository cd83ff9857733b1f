"""One reading of an upload, as an immutable folder.

documents.parquet   the library's stored form of the documents, with their ids
catalogue.parquet   what a list of them shows, without their texts
ids.parquet         the source row of every id that the upload has assigned; not in format 1
report.json         how each file was read
"""

import json
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl

from analysis import corpus as library
from analysis.checksums import convert_read_errors, read_table
from analysis.corpus.tables.table import check_padding
from webapp.corpora.document_ids import assign_ids, list_sources

FORMAT_VERSION = 2
FIELD_PREFIX = "metadata:"
OPENING_LENGTH = 80
# A page that shows one document unpacks the group of rows that holds it.
CHARACTERS_PER_ROW_GROUP = 300_000

CATALOGUE_SCHEMA = pl.Schema(
    {
        "id": pl.Int64,
        "title": pl.String,
        "characters": pl.Int64,
        "opening": pl.String,
        "file": pl.String,
    }
)


def write(
    folder: Path, corpus: library.Corpus, upload_id: int, upload_name: str, id_table: pl.DataFrame
) -> None:
    """`id_table` has the ids that earlier readings of the upload assigned."""
    sources = list_sources(
        [file.name for file in corpus.files], [file.positions for file in corpus.files]
    )
    sources, id_table = assign_ids(sources, id_table, upload_id)
    frame = library.documents_to_frame(corpus.documents).hstack(sources.select("file", "id"))
    catalogue = frame.with_columns(
        characters=pl.col("text").str.len_chars().cast(pl.Int64),
        opening=pl.col("text").str.head(OPENING_LENGTH),
    ).select(CATALOGUE_SCHEMA.names())
    fields = dict.fromkeys(name for document in corpus.documents for name in document.metadata)
    # The catalogue has a cell for each document and each field of any file.
    value_count = sum(len(document.metadata) for document in corpus.documents)
    check_padding(len(frame), len(fields), value_count, upload_name)
    catalogue = catalogue.with_columns(
        pl.Series(FIELD_PREFIX + name, [d.metadata.get(name) for d in corpus.documents], pl.String)
        for name in fields
    )
    rows = CHARACTERS_PER_ROW_GROUP * len(frame) // (int(catalogue["characters"].sum()) + 1)

    folder.mkdir()
    frame.drop("file").write_parquet(folder / "documents.parquet", row_group_size=max(rows, 1))
    catalogue.write_parquet(folder / "catalogue.parquet")
    id_table.write_parquet(folder / "ids.parquet")
    files, start = [], 0
    for file in corpus.files:
        opening = corpus.documents[start].text[: 2 * OPENING_LENGTH] if file.documents else ""
        files.append(asdict(file) | {"opening": opening})
        del files[-1]["positions"]
        start += file.documents
    account = {"format": FORMAT_VERSION, "files": files}
    (folder / "report.json").write_text(json.dumps(account), "ascii")


def read_id_table(reading_directory: Path) -> pl.DataFrame:
    return read_table(reading_directory / "ids.parquet")


@lru_cache(maxsize=4)
def report(folder: Path) -> dict[str, Any]:
    with convert_read_errors(folder / "report.json"):
        return json.loads((folder / "report.json").read_bytes())


def catalogue(folder: Path) -> pl.DataFrame:
    return read_table(folder / "catalogue.parquet")


def select_documents(
    reading_directory: Path, predicate: pl.Expr, *columns: pl.Expr | str
) -> pl.DataFrame:
    """The `columns` of the documents that satisfy `predicate`. It reads only what it needs."""
    return _select_rows(reading_directory / "documents.parquet", predicate, *columns)


def sizes(folder: Path, without: list[int]) -> pl.Series:
    is_included = ~pl.col("id").is_in(without)
    return _select_rows(folder / "catalogue.parquet", is_included, "characters").to_series()


def _select_rows(path: Path, predicate: pl.Expr, *columns: pl.Expr | str) -> pl.DataFrame:
    with convert_read_errors(path):
        return pl.scan_parquet(path, glob=False).filter(predicate).select(columns).collect()
