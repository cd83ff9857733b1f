"""A run in the formats of other tools."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from analysis.messages import InputError, Progress, no_progress, translatable
from analysis.results.exports import conllu, docuxml, markus, plain, tables, tei, workbook
from analysis.results.exports.csv_streams import Download, csv_download, stream_csv
from analysis.results.exports.excel import write_csv
from analysis.results.exports.kinds import Kinds
from analysis.results.exports.sentences import STAGE
from analysis.results.run import Run

__all__ = [
    "FORMATS",
    "STAGE",
    "Download",
    "Format",
    "csv_download",
    "format_named",
    "stream_csv",
    "write_csv",
]


@dataclass(frozen=True)
class Format:
    label: str
    description: str
    suffix: str
    writer: Callable[[Run, Path, Kinds, Progress], Path | None]

    def write(
        self,
        run: Run,
        path: str | PathLike[str],
        *,
        kinds: Mapping[str, str] | None = None,
        untagged_ids: Sequence[int] = (),
        progress: Progress = no_progress,
    ) -> Path:
        """Writes a whole file or none, and returns it: a long CSV becomes a .zip of its parts.

        `kinds` maps words to kinds. The words with `untagged_ids` get no kind and no tag.
        """
        path = Path(path)
        return self.writer(run, path, Kinds(kinds or {}, untagged_ids), progress) or path


FORMATS = {
    "words-csv": Format(
        label=translatable("Word table (CSV)"),
        description=translatable(
            "Every word found, most significant first, with its count. Opens in Excel."
        ),
        suffix=".csv",
        writer=lambda run, path, kinds, _: write_csv(tables.word_table(run, kinds), path),
    ),
    "all-words-csv": Format(
        label=translatable("Word table with tentative words (CSV)"),
        description=translatable(
            "The same, followed by the strings that narrowly failed the test for a word."
        ),
        suffix=".csv",
        writer=lambda run, path, kinds, _: write_csv(
            tables.word_table(run, kinds, tentative=True), path
        ),
    ),
    "sentences-csv": Format(
        label=translatable("Segmented text by sentence (CSV)"),
        description=translatable(
            "A row for each sentence: where it stands, its text, its words, and how sure"
            " each boundary is. Opens in Excel."
        ),
        suffix=".csv",
        writer=lambda run, path, kinds, progress: write_csv(
            tables.sentence_table(run, kinds, progress), path
        ),
    ),
    "tokens-csv": Format(
        label=translatable("Segmented text by word (CSV)"),
        description=translatable(
            "A row for each word or mark of the text, with where it stands. A long text"
            " comes as a zip of several files, each of which fits Excel."
        ),
        suffix=".csv",
        writer=lambda run, path, kinds, progress: write_csv(
            tables.token_table(run, kinds, progress), path
        ),
    ),
    "xlsx": Format(
        label=translatable("Excel workbook"),
        description=translatable(
            "The word table, the segmented sentences and the documents, on a sheet each."
        ),
        suffix=".xlsx",
        writer=workbook.write_workbook,
    ),
    "spaced-text": Format(
        label=translatable("Spaced text for Voyant and AntConc"),
        description=translatable("A text file for each document, with spaces between its words."),
        suffix=".zip",
        writer=plain.write_spaced,
    ),
    "markus-keywords": Format(
        label=translatable("MARKUS keyword list"),
        description=translatable(
            "Every word found, one on each line, to paste into MARKUS's keyword markup."
        ),
        suffix=".txt",
        writer=plain.write_keywords,
    ),
    "markus-lists": Format(
        label=translatable("MARKUS keyword lists by kind"),
        description=translatable(
            "One keyword list for each kind, such as person or place, and one of the rest."
        ),
        suffix=".zip",
        writer=plain.write_keywords,
    ),
    "markus-html": Format(
        label=translatable("MARKUS tagged files"),
        description=translatable(
            "A file for each document, to open in MARKUS. Words that have a kind are"
            " tagged with it; if none has, every word found is tagged."
        ),
        suffix=".zip",
        writer=markus.write_markus,
    ),
    "docuxml": Format(
        label=translatable("DocuXML for DocuSky"),
        description=translatable(
            "All documents with their metadata, to build a DocuSky database. Words that"
            " have a kind are tagged with it; if none has, every word found is tagged."
        ),
        suffix=".xml",
        writer=docuxml.write_docuxml,
    ),
    "tei": Format(
        label=translatable("TEI XML"),
        description=translatable(
            "A file for each document, with every word marked, and with the edition's"
            " juan, pages and commentary."
        ),
        suffix=".zip",
        writer=tei.write_tei,
    ),
    "conllu": Format(
        label=translatable("CoNLL-U"),
        description=translatable(
            "Sentences and words in the form that linguists' taggers and parsers read."
        ),
        suffix=".conllu",
        writer=conllu.write_conllu,
    ),
    "jieba": Format(
        label=translatable("jieba dictionary"),
        description=translatable(
            "The words and their counts, to teach the jieba segmenter this vocabulary."
        ),
        suffix=".txt",
        writer=plain.write_jieba,
    ),
}

_SHORT_NAMES = {
    "words": "words-csv",
    "csv": "sentences-csv",
    "sentences": "sentences-csv",
    "tokens": "tokens-csv",
    "excel": "xlsx",
    "txt": "spaced-text",
    "text": "spaced-text",
    "spaced": "spaced-text",
    "voyant": "spaced-text",
    "antconc": "spaced-text",
    "keywords": "markus-keywords",
    "markus": "markus-html",
    "docusky": "docuxml",
    "conll-u": "conllu",
}


def format_named(name: str) -> Format:
    """By its name in FORMATS or an obvious short one, in either case."""
    key = name.strip().lower().replace("_", "-")
    if (key := _SHORT_NAMES.get(key, key)) not in FORMATS:
        raise InputError(
            "There is no format {name}. Choose one of: {names}.",
            name=name,
            names=", ".join(FORMATS),
        )
    return FORMATS[key]
