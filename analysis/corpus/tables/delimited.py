"""CSV and its kin, whatever the separator."""

import csv
import io
import re
from array import array
from collections import Counter
from contextlib import suppress
from itertools import islice

from analysis.corpus.fields import KNOWN_NAMES, field_of, plain
from analysis.corpus.limits import MAX_FILE_BYTES
from analysis.corpus.tables.table import HEAD, Names, Table, filled, find_header, make_table, named
from analysis.messages import InputError

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[^\S\n]*\n', re.IGNORECASE)
_FENCED = re.compile(r"\s*```\w*\n(.*\n)```\s*", re.DOTALL)  # as pasted from a chat

csv.field_size_limit(MAX_FILE_BYTES)


def parse_delimited(text: str, name: str, names: Names) -> Table:
    line_offset = 0
    if fenced := _FENCED.fullmatch(text):
        text, line_offset = fenced[1], text.count("\n", 0, fenced.start(1))
    if hint := _EXCEL_HINT.match(text):
        text, separator, line_offset = text[hint.end() :], hint[1], line_offset + 1
    else:
        separator = find_separator(text, names)
    try:
        rows, positions = _parse_rows(text, name, separator, csv.QUOTE_MINIMAL, line_offset)
    except InputError:
        if separator != "\t":
            raise
        # Plain TSV has no quoting.
        rows, positions = _parse_rows(text, name, separator, csv.QUOTE_NONE, line_offset)
    if rows:
        _mend_long_rows(rows, name, separator, names)
    return make_table(rows, positions, name, names)


def find_separator(text: str, names: Names) -> str:
    """The one that shows a header, or else the one that cuts the most rows alike."""
    sample = text[:200_000]

    def merit(separator: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(sample), delimiter=separator)
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(filter(filled, reader), HEAD)
        known = max((named(row, names) for row in rows[:6]), default=0)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        alike = max(widths.values(), default=0)
        # A full-width comma is punctuation, unless a header says otherwise.
        return known, alike if separator != "，" and 2 * alike > len(rows) else 0

    return max(",\t;|，", key=merit)


def _parse_rows(
    text: str, name: str, separator: str, quoting: int, line_offset: int
) -> tuple[list[list[str]], "array[int]"]:
    """The non-blank rows, and the index of the line on which each starts.

    `line_offset` is the number of lines of the file that precede `text`.
    """
    lines = (line[0] for line in re.finditer(r".*\n|.+", text)) if len(text) > 1 << 25 else None
    reader = csv.reader(
        lines or io.StringIO(text),  # which is faster, but takes four bytes a character
        delimiter=separator,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=f'{separator} "' in text or f"{separator} " in text.partition("\n")[0],
        strict=True,
    )
    rows, positions, line_index = [], array("q"), line_offset
    try:
        for row in reader:
            if row and (row[0].strip() or filled(row)):
                rows.append(row)
                positions.append(line_index)
            line_index = line_offset + reader.line_num
    except csv.Error:
        raise InputError(
            "{file} has a quotation mark out of place in the row that starts at line {line}."
            " Put the cell in quotation marks and double those inside it.",
            file=name,
            line=line_index + 1,
        ) from None
    return rows, positions


def _mend_long_rows(rows: list[list[str]], name: str, separator: str, names: Names) -> None:
    """A text typed into the last column without quotation marks may hold the separator."""
    start, has_header = find_header(rows, names)
    header = rows[start]
    if not has_header or max(map(len, rows)) == len(header):
        return
    ends_in_text = field_of(header[-1]) == "text" or plain(header[-1]) in names - KNOWN_NAMES
    for row in islice(rows, start + 1, None):
        if len(row) > len(header) and filled(row[len(header) :]):
            if not ends_in_text:
                raise InputError(
                    "In {file}, the row that starts “{start}” has more cells than the header."
                    " Put quotation marks around a cell that holds the separator.",
                    file=name,
                    start=separator.join(row)[:30],
                )
            row[len(header) - 1 :] = [separator.join(row[len(header) - 1 :])]
