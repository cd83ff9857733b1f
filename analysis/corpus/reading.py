"""Files to a corpus."""

import os
from collections.abc import Iterable
from pathlib import Path

from analysis.corpus.commentary import lift_commentary, parse_brackets
from analysis.corpus.decoding import codec_name
from analysis.corpus.document import Document
from analysis.corpus.files import InputFile, Options
from analysis.corpus.formats import TABLE_FORMATS
from analysis.corpus.glyphs import Glyphs
from analysis.corpus.memory import collection_paused
from analysis.corpus.readers import read_file
from analysis.corpus.report import Corpus, FileReport, notices
from analysis.corpus.sources import Source, Sources, StrPath
from analysis.corpus.tables.parser_process import open_parser
from analysis.messages import InputError, Message, Progress, no_progress


@open_parser()
def read(
    paths: StrPath | Iterable[StrPath],
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    join_lines: bool = False,
    commentary_brackets: str | None = None,
    progress: Progress = no_progress,
) -> Corpus:
    """Reads files, folders and zips. A file that cannot be read is reported and the rest arrive.

    `join_lines` joins hard-wrapped plain text. `commentary_brackets` names the pairs, such as
    "（）", whose content is commentary. Raises InputError if nothing can be read, or past a limit.
    """
    inputs = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    options = Options(encoding and codec_name(encoding), text_column, join_lines)
    brackets = parse_brackets(commentary_brackets or "")
    for path in inputs:
        if not os.path.lexists(path):
            raise InputError("{file} does not exist.", file=str(path))
    sources, glyphs = Sources(inputs), Glyphs()
    corpus, done = Corpus([]), 0
    for source in sources:
        progress("reading", done / max(sources.size, 1))
        done += source.size
        report = FileReport(source.name)
        corpus.files.append(report)
        try:
            with collection_paused():
                documents = _read_source(source, report, options, glyphs)
        except InputError as error:
            report.error = error.message
            continue
        report.documents = len(documents)
        corpus.documents += (
            [lift_commentary(d, brackets) for d in documents] if brackets else documents
        )
    if not corpus.documents:
        raise _nothing_read(corpus.files, inputs)
    corpus.notices = notices(corpus.files, joined=join_lines)
    progress("reading", 1.0)
    return corpus


def _read_source(
    source: Source, report: FileReport, options: Options, glyphs: Glyphs
) -> list[Document]:
    if source.folder and source.name.rpartition("/")[2].lower() == "readme.org":  # Kanripo's
        report.left_out.append(
            Message("{file} is a contents page and was left out.", {"file": source.name})
        )
        return []
    file = InputFile(source.load(), report, options, glyphs)
    if source.folder:
        file.metadata["folder"] = source.folder
    documents = read_file(file)
    if report.format not in TABLE_FORMATS:  # The table reader does all this for its rows.
        report.positions = [i for i, each in enumerate(documents) if each.text or each.notes]
        documents = [documents[index] for index in report.positions]
        for document in documents:
            if "file" not in document.metadata:
                document.metadata = file.metadata | document.metadata
    if not documents:
        raise InputError("{file} holds no text.", file=source.name)
    return documents


def _nothing_read(files: list[FileReport], inputs: list[Path]) -> InputError:
    errors = [file.error for file in files if file.error]
    if not errors:
        names = ", ".join(path.name or str(path) for path in inputs)
        return (
            InputError("{file} holds no text.", file=names)
            if names
            else InputError("No file was given.")
        )
    return InputError(errors[0].template, **errors[0].values)
