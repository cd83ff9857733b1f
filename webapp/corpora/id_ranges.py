"""Builds the id table of an upload that is stored in format 1, before it is read again.

Format 1 records no source rows. Its `numbering` has a range of ids for each number of documents
that a file has yielded, so the rows of a range are found by repeating the reading that made it.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import polars as pl

from analysis.corpus import FileReport
from analysis.messages import InputError
from webapp.corpora import storage
from webapp.corpora.document_ids import ID_TABLE_SCHEMA, SOURCE_COLUMNS, list_sources
from webapp.corpora.models import Upload

Options = dict[str, Any]


class IdRange(NamedTuple):
    file_index: int
    ids: range


def convert_id_ranges(
    upload: Upload, read_files: Callable[[Options], list[FileReport]]
) -> tuple[pl.DataFrame, dict[int, int]]:
    """Returns the id table, and the surviving id for each edited id that shares a row with it.

    `read_files` reads the originals with options in the form of `Upload.options`.
    """
    report = storage.report(upload.current)
    files = report["files"]
    edited_ids = pl.Series(list(upload.edits.values_list("document", flat=True)), dtype=pl.Int64)

    @cache
    def read_positions(options_json: str) -> list[Sequence[int]]:
        try:
            return [file.positions for file in read_files(json.loads(options_json))]
        except InputError:
            return [()] * len(files)

    def find_positions(id_range: IdRange, candidates: list[Options]) -> Sequence[int]:
        """Empty unless the candidates that yield the range's length agree on its rows."""
        readings = (read_positions(json.dumps(each))[id_range.file_index] for each in candidates)
        matches = {tuple(each) for each in readings if len(each) == len(id_range.ids)}
        if not matches and len(id_range.ids) == 1 and not files[id_range.file_index]["columns"]:
            return [0]
        return matches.pop() if len(matches) == 1 else ()

    def build_id_table(ranges: dict[int, tuple[range, Sequence[int]]]) -> pl.DataFrame:
        """`ranges` has the ids and their positions by file index."""
        pairs = [ranges.get(index, ((), ())) for index in range(len(files))]
        sources = list_sources([file["name"] for file in files], [pair[1] for pair in pairs])
        ids = [id_ for file_ids, positions in pairs if positions for id_ in file_ids]
        return sources.with_columns(id=pl.Series(ids, dtype=pl.Int64))

    current_ranges, earlier_tables = {}, []
    for id_range in _parse_numbering(report["numbering"]):
        file_index, ids = id_range
        if _is_range_of(files[file_index], ids):
            current_ranges[file_index] = ids, find_positions(id_range, [upload.options])
        elif edited_ids.is_between(ids[0], ids[-1]).any():
            positions = find_positions(id_range, _list_earlier_options(upload, id_range))
            earlier_tables.append(build_id_table({file_index: (ids, positions)}))

    table = pl.concat([build_id_table(current_ranges), *reversed(earlier_tables)])
    table = table.with_columns(surviving_id=pl.first("id").over(SOURCE_COLUMNS))
    survives = pl.col("id") == pl.col("surviving_id")
    merged = table.filter(~survives, pl.col("id").is_in(edited_ids.implode()))
    # A row without a source keeps the ids of unresolved ranges from being assigned again.
    last_id = max(end for _, end in report["numbering"].values()) - 1
    id_table = pl.concat(
        [
            table.filter(survives).drop("surviving_id"),
            pl.DataFrame([{"id": last_id}], ID_TABLE_SCHEMA),
        ]
    )
    return id_table, dict(merged.select("id", "surviving_id").iter_rows())


def _parse_numbering(numbering: dict[str, list[int]]) -> Iterator[IdRange]:
    """`numbering` maps `file index:document count:file name` to the start and end of a range."""
    for key, (start, end) in numbering.items():
        if start < end:
            yield IdRange(int(key.partition(":")[0]), range(start, end))


def _is_range_of(file: dict[str, Any], ids: range) -> bool:
    return (file["first_id"], file["documents"]) == (ids.start, len(ids))


def _list_earlier_options(upload: Upload, id_range: IdRange) -> list[Options]:
    """The options that may have produced a range that the current reading does not use.

    They are known if the range is that of the reading before, whose directory is kept.
    """
    for path in upload.folder.glob("reading-*/report.json"):
        report = storage.report(path.parent)
        file = report["files"][id_range.file_index]
        if report["format"] == 1 and _is_range_of(file, id_range.ids):
            return [{"all": {"encoding": file["encoding"], "text_column": file["text_column"]}}]
    file = storage.report(upload.current)["files"][id_range.file_index]
    return [
        {"all": {"encoding": encoding, "text_column": column}}
        for encoding in {file["encoding"], ""}
        for column in [None, *file["columns"]]
    ]
