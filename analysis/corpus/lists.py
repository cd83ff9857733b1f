"""Word lists: a word a line, a jieba dictionary, a sheet, or the terms tagged in a text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from analysis.corpus.fields import FORMULA_START, column_names, find_field, plain
from analysis.corpus.files import InputFile
from analysis.corpus.formats import TABLE_FORMATS, identify
from analysis.corpus.memory import collection_paused
from analysis.corpus.readers import read_file
from analysis.corpus.sources import StrPath
from analysis.corpus.tables import Table, parse_table
from analysis.corpus.tables.delimited import find_separator, parse_delimited
from analysis.corpus.tables.table import HEAD, NUMBER, named
from analysis.messages import InputError

# The tags of jieba, MARKUS and DocuXML.
_KINDS = {
    **dict.fromkeys(("nr", "nrt", "nrfg", "fullName", "partialName", "PersonName"), "person"),
    **dict.fromkeys(("ns", "placeName", "LocName"), "place"),
    **dict.fromkeys(("officialTitle", "Office"), "office"),
    **dict.fromkeys(("timePeriod", "nianhao", "Date"), "date"),
}
_COLUMNS = column_names("word", "name", "kind")
_COUNTED = re.compile(r"(.*?\S)\s+\d+(?:\.\d+)?(?:\s+(\S+))?")
_TAGGED = re.compile(r"(.*[^\0-\u02ff\s])\s+([a-z][A-Za-z]*)")
_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u2060\ufeff]")


class Entry(NamedTuple):
    word: str
    kind: str = ""


class AnnotatedList(NamedTuple):
    """`notes` maps a word to its cell in the `note` column of a sheet."""

    entries: list[Entry]
    notes: dict[str, str]


def read_word_list(path: StrPath, *, encoding: str | None = None) -> list[Entry]:
    """Each word once, in the order of the file."""
    return read_annotated_list(path, encoding=encoding).entries


@collection_paused()
def read_annotated_list(path: StrPath, *, encoding: str | None = None) -> AnnotatedList:
    file = InputFile.open(path, encoding)
    format_name = identify(file)
    notes: dict[str, str] = {}
    if format_name in TABLE_FORMATS:
        entries, notes = _from_table(parse_table(file, format_name, _COLUMNS))
    elif format_name in ("markus", "docuxml"):
        terms = import_module(f"analysis.corpus.readers.{format_name}").tagged_terms(file)
        entries = _distinct((term, _KINDS.get(tag, tag)) for term, tag in terms)
    elif format_name == "text":
        entries, notes = parse_annotated_list(file.text, file.name)
    else:
        entries = parse_word_list("\n".join(d.text for d in read_file(file)), file.name)
    if file.report.damaged and not encoding:
        raise InputError(
            "{file} has damaged characters, or its encoding was not recognised."
            " Save it as UTF-8, or name its encoding.",
            file=file.name,
        )
    if not entries:
        raise InputError("{file} holds no words.", file=file.name)
    return AnnotatedList(entries, notes)


def parse_word_list(text: str, name: str = "The list") -> list[Entry]:
    """A list as it is typed or pasted. `name` is what an error calls it."""
    return parse_annotated_list(text, name).entries


@collection_paused()
def parse_annotated_list(text: str, name: str) -> AnnotatedList:
    lines = [line.strip() for line in _INVISIBLE.sub("", text).splitlines()]
    lines = [line for line in lines if line and not line.startswith("# ")]
    if _is_table(lines[:HEAD]):
        return _from_table(parse_delimited("\n".join(lines), name, _COLUMNS))
    return AnnotatedList(_distinct(map(_parse_line, lines)), {})


def _is_table(lines: list[str]) -> bool:
    """Under a header. Without one, each line speaks for itself."""
    separator = find_separator("\n".join(lines), _COLUMNS)
    rows = [[cell.strip('" ') for cell in line.split(separator)] for line in lines[:5]]
    # 青苗法,term is an entry; rank,word and 詞語,次數 are headers.
    return any(
        named(row if "".join(row).isascii() else row[:1], _COLUMNS) or named(row, _COLUMNS) > 1
        for row in rows
        if len(row) > 1 and not any(cell.isdecimal() for cell in row)
    )


def _parse_line(line: str) -> tuple[str, str]:
    if line.isalpha():
        return line, ""
    if "\t" in line or "," in line:
        word, *rest = (
            cell.strip().strip('"') for cell in line.split("\t" if "\t" in line else ",")
        )
        labels = [cell for cell in rest if not NUMBER.fullmatch(cell)]
        # With more labels than one, the commas are more likely the entry's own.
        if "\t" in line or len(labels) < 2:
            return word, _KINDS.get(labels[0], labels[0]) if labels else ""
    if match := _COUNTED.fullmatch(line) or _TAGGED.fullmatch(line):
        tag = match[2] or ""
        # jieba's other tags, such as `v` and `nz`, are parts of speech and no kinds.
        return match[1], _KINDS.get(tag, "" if tag.isascii() and len(tag) <= 3 else tag)
    return line, ""


def _from_table(table: Table) -> AnnotatedList:
    sample = table.rows[:200]
    wordy = [
        i for i in range(len(table.columns)) if not all(NUMBER.fullmatch(row[i]) for row in sample)
    ]
    word, name, kind, note = (
        find_field(table.columns, field) for field in ("word", "name", "kind", "note")
    )
    word = next((i for i in (word, name, *wordy) if i not in (None, kind, note)), None)
    if word is None:
        return AnnotatedList([], {})
    if not table.has_header:
        kind = next((i for i in wordy if i != word), None)
    entries = _distinct(
        (line, "" if kind is None else _unescape_cell(row[kind]))
        for row in table.rows
        for line in _unescape_cell(_INVISIBLE.sub("", row[word])).splitlines()
    )
    return AnnotatedList(entries, {} if note is None else _collect_notes(table, word, note))


def _collect_notes(table: Table, word_index: int, note_index: int) -> dict[str, str]:
    """A row without a word continues the note above it, as an export writes a very long one."""
    notes: dict[str, str] = defaultdict(str)
    word = ""
    for row in table.rows:
        if cell := _unescape_cell(_INVISIBLE.sub("", row[word_index])).strip():
            word = cell
            notes[word] += "\n" * bool(notes[word] and row[note_index])
        notes[word] += _unescape_cell(row[note_index].replace("\0", ""))
    return {word: note.strip() for word, note in notes.items() if word and note.strip()}


def _unescape_cell(cell: str) -> str:
    """Removes the apostrophe with which an export keeps a cell from being run as a formula."""
    return cell[1:] if cell.startswith("'") and re.match(FORMULA_START, cell[1:]) else cell


def _distinct(pairs: Iterable[tuple[str, str]]) -> list[Entry]:
    """Each word with the first kind that it is given. `Person` and `person` are one kind."""
    spellings = {kind: kind for kind in _KINDS.values()}

    @cache
    def tidy(kind: str) -> str:
        kind = kind.strip().rstrip(".。")
        return spellings.setdefault(plain(kind), kind)

    kinds: dict[str, str] = {}
    for word, kind in pairs:
        word = word.strip()
        if word and not kinds.get(word):
            kinds[word] = kind and tidy(kind)
    return list(map(Entry._make, kinds.items()))
