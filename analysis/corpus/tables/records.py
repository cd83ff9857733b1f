"""JSON Lines, or a JSON array of objects."""

import json
import re
from array import array
from collections.abc import Iterator

from analysis.corpus.tables.table import Table, check_table_size
from analysis.messages import InputError, Message

_LINES = re.compile(r"\s*\{.*\}[ ,]*\n")
_GAP = re.compile(r"[\s,]*")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Numbers stay as they were typed.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
# A record's position is its line index, shifted by this many bits, plus its index in that line.
_LINE_SHIFT = 32


def parse_records(text: str, name: str) -> Table:
    records: list[dict[str, object]] = []
    faults: list[int] = []
    positions = array("q")
    line_index = previous_start = position = 0
    for start, value in _values_by_line(text) if _LINES.match(text) else _values(text):
        if line_count := text.count("\n", previous_start, start):
            line_index += line_count
            position = line_index << _LINE_SHIFT
        previous_start = start
        if isinstance(value, dict) and len(value) == 1:  # as in {"documents": [...]}
            (inner,) = value.values()
            value = (
                inner if isinstance(inner, list) and inner and isinstance(inner[0], dict) else value
            )
        items = value if isinstance(value, list) else [value]
        is_faulty = False
        for item in items:
            if isinstance(item, dict):
                records.append(item)
                positions.append(position)
            else:
                is_faulty = True
            position += 1
        if is_faulty:
            faults.append(line_index)
            if len(faults) > 20 + len(records):
                records.clear()
                break
    keys = list(dict.fromkeys(key for record in records for key in record))
    if len(keys) > 1000:
        raise InputError("{file} is not a table: its records share no fields.", file=name)
    check_table_size(len(records), len(keys), sum(map(len, records)), name)
    rows = [[_cell(record.get(key)) for key in keys] for record in records]
    table = Table([_cell(key) for key in keys], rows, positions)
    if faults:
        line = faults[0] + 1
        if not records:
            raise InputError(
                "{file} has no valid JSON object at line {line}.", file=name, line=line
            )
        table.fault = Message(
            "Lines of {file} that cannot be read as JSON: {count}, the first at line {line}.",
            {"file": name, "count": len(faults), "line": line},
        )
    return table


def _values_by_line(text: str) -> Iterator[tuple[int, object]]:
    """A parser that fails counts the lines before the fault, so it is shown only one."""
    for line in re.finditer(".+", text):
        for _, value in _values(line[0]):
            yield line.start(), value


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Each JSON value and where it starts; None for a line that cannot be parsed."""
    position = 0
    while (gap := _GAP.match(text, position)) and (start := gap.end()) < len(text):
        try:
            value, position = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            value, position = None, text.find("\n", start) + 1 or len(text)
        yield start, value


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value if value.isprintable() else _UNSTORABLE.sub("", value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return _cell("\n".join(value))
    return "" if value is None else _cell(json.dumps(value, ensure_ascii=False))
