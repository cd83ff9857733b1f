"""Gives each row or element of an upload's files one document id, whichever way they are read.

An id table has a row for every id that the upload has ever assigned. A source row that yields no
document in one reading therefore has its id, and with it its edits, in the next reading that does.
"""

from collections.abc import Sequence
from itertools import chain

import polars as pl

IDS_PER_UPLOAD = 10**8

# `namesake_index` tells apart files of one name, which a zip may contain.
SOURCE_SCHEMA = pl.Schema({"file": pl.String, "namesake_index": pl.Int64, "position": pl.Int64})
SOURCE_COLUMNS = SOURCE_SCHEMA.names()
ID_TABLE_SCHEMA = pl.Schema(SOURCE_SCHEMA | {"id": pl.Int64})


def list_sources(file_names: Sequence[str], positions: Sequence[Sequence[int]]) -> pl.DataFrame:
    """SOURCE_COLUMNS for each document, given each file's name and `FileReport.positions`."""
    files = pl.DataFrame(
        {"file": file_names, "count": list(map(len, positions))},
        {"file": pl.String, "count": pl.Int64},
    )
    return (
        files.with_columns(namesake_index=pl.int_range(pl.len()).over("file"))
        .filter(pl.col("count") > 0)
        .select(pl.col("file", "namesake_index").repeat_by("count").explode())
        .with_columns(position=pl.Series(list(chain.from_iterable(positions)), dtype=pl.Int64))
    )


def assign_ids(
    sources: pl.DataFrame, id_table: pl.DataFrame, upload_id: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Returns `sources` with an `id` column, and `id_table` with the ids that are new."""
    last_id = id_table.select(pl.max("id")).item() or upload_id * IDS_PER_UPLOAD
    assigned = sources.join(id_table, on=SOURCE_COLUMNS, how="left", maintain_order="left")
    new_ids = last_id + pl.col("id").is_null().cum_sum().cast(pl.Int64)
    assigned = assigned.with_columns(pl.col("id").fill_null(new_ids))
    return assigned, pl.concat([id_table, assigned.filter(pl.col("id") > last_id)])
