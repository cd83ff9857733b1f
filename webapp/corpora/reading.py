"""Reads an upload's files with its options, which single files may override.

Options are stored as `{"all": OPTIONS, "files": {NAME: OPTIONS}}`, where OPTIONS are keyword
arguments of `analysis.corpus.read`.
"""

import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import polars as pl
from django.db import transaction
from django.utils.translation import gettext_noop

from analysis import corpus as library
from analysis.corpus.report import notices
from analysis.messages import Message, Progress, no_progress
from webapp.corpora import documents, storage
from webapp.corpora.document_ids import ID_TABLE_SCHEMA
from webapp.corpora.id_ranges import convert_id_ranges
from webapp.corpora.models import Upload

READING = gettext_noop("Reading the files")
STORING = gettext_noop("Storing the documents")
READING_SHARE = 0.8


def options_for(options: dict[str, Any], file: str | None = None) -> dict[str, Any]:
    chosen = options.get("all", {}) | options.get("files", {}).get(file, {})
    return {name: value for name, value in chosen.items() if value}


def is_joined(options: dict[str, Any], file: str) -> bool:
    return "join_lines" in options_for(options, file)


def with_options(options: dict[str, Any], file: str | None, new: dict[str, Any]) -> dict[str, Any]:
    """Sets the options of all files, or of one, which then remembers only where it differs."""
    if not file:
        return options | {"all": new}
    common = options_for(options)
    own = {name: value for name, value in new.items() if (value or None) != common.get(name)}
    return options | {"files": options.get("files", {}) | {file: own}}


def with_joining(options: dict[str, Any], files: list[dict[str, Any]]) -> dict[str, Any]:
    """Joins the lines of the files that look wrapped, and leaves the others' paragraphs alone."""
    own = options.get("files", {})
    wrapped = [file["name"] for file in files if file["looks_wrapped"]]
    if len(wrapped) == len(files) and not own:
        return {"all": options_for(options) | {"join_lines": True}}
    joined = {name: own.get(name, {}) | {"join_lines": True} for name in wrapped}
    return options | {"files": own | joined}


def take_in(
    upload: Upload,
    options: dict[str, Any],
    progress: Progress = no_progress,
    finishing: Callable[[], AbstractContextManager[object]] = transaction.atomic,
) -> None:
    """Reads the files into a new folder, and then turns the upload's row to it."""
    previous = upload.current if upload.reading else None
    id_table, surviving_ids = _load_id_table(upload, progress)
    upload.reading = f"reading-{uuid.uuid4().hex[:12]}"
    upload.options = options
    try:
        corpus = read(upload.originals, options, progress)
        upload.summary = summarise(corpus, options)
        progress(STORING, READING_SHARE)
        storage.write(upload.current, corpus, upload.pk, upload.name, id_table)
        with finishing():
            upload.save(update_fields=["reading", "options", "summary"])
            documents.merge_edits(upload.corpus, surviving_ids)
            documents.revise(upload.corpus)
    except BaseException:
        shutil.rmtree(upload.current, ignore_errors=True)
        raise
    # The reading before this one stays, since a page or a run may be in the middle of it.
    for folder in set(upload.folder.glob("reading-*")) - {upload.current, previous}:
        shutil.rmtree(folder, ignore_errors=True)


def _load_id_table(upload: Upload, progress: Progress) -> tuple[pl.DataFrame, dict[int, int]]:
    """The ids assigned so far, and the argument for `documents.merge_edits`."""
    if not upload.reading:
        return ID_TABLE_SCHEMA.to_frame(), {}
    if storage.report(upload.current)["format"] > 1:
        return storage.read_id_table(upload.current), {}

    def read_files(options: dict[str, Any]) -> list[library.FileReport]:
        return read(upload.originals, options, lambda stage, _: progress(stage, 0.0)).files

    return convert_id_ranges(upload, read_files)


def read(originals: Path, options: dict[str, Any], progress: Progress) -> library.Corpus:
    paths = sorted(originals.iterdir(), key=lambda path: library.natural_key(path.name))
    ways: list[dict[str, Any]] = []
    for way in (options_for(options, file) for file in [None, *options.get("files", {})]):
        if way not in ways:
            ways.append(way)

    def read_one_way(number: int) -> library.Corpus:
        def report(stage: str, done: float) -> None:
            progress(READING, READING_SHARE * (number + done) / len(ways))

        return library.read(paths, **ways[number], progress=report)

    # A file may lie inside a zip, so each way is applied to everything, and then files are picked.
    readings = [read_one_way(number) for number in range(len(ways))]
    if len(readings) == 1:
        return readings[0]
    merged = library.Corpus([])
    for versions in zip(*map(_by_file, readings), strict=True):
        file, its_documents = versions[ways.index(options_for(options, versions[0][0].name))]
        merged.files.append(file)
        merged.documents += its_documents
    return merged


def _by_file(corpus: library.Corpus) -> Iterator[tuple[library.FileReport, list[library.Document]]]:
    start = 0
    for file in corpus.files:
        yield file, corpus.documents[start : start + file.documents]
        start += file.documents


def problems(upload: Upload) -> list[Message]:
    """The library's words for the files that were not read, or read with doubts."""
    files = [doubts(file, upload) for file in storage.report(upload.current)["files"]]
    return notices(files, joined=False)


def doubts(file: dict[str, Any], upload: Upload) -> library.FileReport:
    """Of a file's stored report, what still asks for a look."""
    return library.FileReport(
        file["name"],
        damaged=file["damaged"],
        looks_wrapped=file["looks_wrapped"] and not is_joined(upload.options, file["name"]),
        error=file["error"] and Message(**file["error"]),
    )


def summarise(corpus: library.Corpus, options: dict[str, Any]) -> dict[str, int]:
    files = corpus.files
    return {
        "files": len(files),
        "documents": len(corpus.documents),
        "failed": sum(file.failed for file in files),
        "empty": sum(file.error is not None and not file.failed for file in files),
        "partial": sum(file.partial for file in files),
        "damaged": sum(file.damaged > 0 for file in files),
        "wrapped": sum(file.looks_wrapped and not is_joined(options, file.name) for file in files),
    }
