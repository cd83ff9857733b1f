"""Rows of cells to a table: finding the header, wherever it is and if there is one."""

import re
from array import array
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import compress

from analysis.corpus.fields import plain
from analysis.corpus.limits import (
    MAX_PADDING_FACTOR,
    MAX_SHEET_CELLS,
    MAX_SHEET_COLUMNS,
    PADDING_BASE_CELLS,
)
from analysis.messages import InputError, Message

Names = frozenset[str]
"""What the columns of a header might be called, as `plain` spells it."""

HEAD = 30
"""How many rows are looked at to tell the shape of a table."""

NUMBER = re.compile(r"[\d\s.,%+-]*(?:[eE][+-]?\d+)?")
_DATA = re.compile(r"[。！？，；]|^[\d\s./:年月日T+-]+$|.{60}", re.DOTALL)
_TOTALS = ("total", "grand_total", "合計", "合计", "總計", "总计")


@dataclass
class Table:
    """Every row has a cell for each column.

    `positions` identifies each row within its file. A row's position does not depend on the
    encoding, the separator or the row that is taken for the header.
    """

    columns: list[str]
    rows: list[list[str]]
    positions: "array[int]" = field(default_factory=lambda: array("q"))
    has_header: bool = True
    left_out: list[Message] = field(default_factory=list)
    # Rows that could not be parsed. A corpus does without them; a list or a sheet is refused.
    fault: Message | None = None


def filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def named(row: list[str], names: Names) -> int:
    return sum(1 for cell in row if len(cell) < 200 and plain(cell) in names)


def find_header(rows: list[list[str]], names: Names) -> tuple[int, bool]:
    """The first row of the table proper, below any title, and whether it names the columns."""
    head = rows[:HEAD]
    counts = [filled(row) for row in head]
    usual = sorted(counts)[len(counts) // 2]
    wide = [i for i, count in enumerate(counts) if 2 * count > usual]
    best = max(wide[:5], key=lambda i: (named(head[i], names), -i))
    found = named(head[best], names)
    # Below a row as wide as itself, a lone `text` or `作者` is more likely data than a header.
    under_title = usual == 1 or all(count < counts[best] for count in counts[:best])
    if found > 1 or (found and under_title and not (best and any(map(_DATA.search, head[best])))):
        return best, True
    first = next(i for i in wide if counts[i] >= usual or _names_columns(head, i))
    return first, _names_columns(head, first)


def make_table(rows: list[list[str]], positions: "array[int]", name: str, names: Names) -> Table:
    """From `rows`, none of which is blank, and the position of each in the file `name`."""
    if not rows:
        return Table([], [])
    start, has_header = find_header(rows, names)
    if start and not has_header:
        start = 0  # without a header, a short first row is no sign of a title
    header, body = rows[start] if has_header else [], rows[start + has_header :]
    if has_header and body and _is_total(body[-1]):
        body.pop()
    header = [" ".join(cell.split()) for cell in header]
    widths = list(map(len, body))
    max_width = max(widths, default=0)
    used = _find_used_columns(header, body, max_width)
    check_table_size(len(body), len(used), sum(widths), name)
    _select_cells(header, used)
    is_contiguous = used == list(range(len(used)))
    for row in compress(body, map(len(used).__ne__, widths)) if is_contiguous else body:
        _select_cells(row, used)
    positions = positions[start + has_header :][: len(body)]
    table = Table(_unique(header), body, positions, has_header)
    if start:
        table.left_out.append(
            Message(
                "Lines above the header of {file} were left out: {count}.",
                {"file": name, "count": start},
            )
        )
    return table


def check_table_size(row_count: int, column_count: int, stored_cells: int, name: str) -> None:
    """Raises InputError unless the `stored_cells` of `name` may be padded to a table this large."""
    if column_count > MAX_SHEET_COLUMNS:
        raise InputError(
            "{file} has {count:,} columns, and the limit is {limit:,}."
            " Delete the columns that you do not need.",
            file=name,
            count=column_count,
            limit=MAX_SHEET_COLUMNS,
        )
    check_padding(row_count, column_count, stored_cells, name)
    if row_count * column_count > MAX_SHEET_CELLS:
        raise too_many_cells(name)


def check_padding(row_count: int, column_count: int, stored_cells: int, name: str) -> None:
    """Raises InputError if such a table would consist almost wholly of padding."""
    if row_count * column_count > PADDING_BASE_CELLS + MAX_PADDING_FACTOR * stored_cells:
        raise InputError(
            "{file} has {rows:,} rows and {columns:,} columns, but only {count:,} of those cells"
            " are present. Delete the columns that few rows use.",
            file=name,
            rows=row_count,
            columns=column_count,
            count=stored_cells,
        )


def too_many_cells(name: str) -> InputError:
    return InputError(
        "{file} spans more than {limit:,} cells. Delete any stray cells far from the table.",
        file=name,
        limit=MAX_SHEET_CELLS,
    )


def _find_used_columns(header: list[str], body: list[list[str]], max_width: int) -> list[int]:
    """The indices of the columns with a name or a value, in time linear in the stored cells."""
    used = set(compress(range(len(header)), header))
    if len(used) > MAX_SHEET_COLUMNS:
        used.clear()  # Formatting a whole row as a table makes Excel name all 16,384 columns.
    first_unused = 0
    for row in body:
        if len(row) > first_unused:
            used.update(compress(range(len(row)), map(str.strip, row)))
            while first_unused in used:
                first_unused += 1
            if first_unused >= max_width:
                break
    return sorted(used)


def _select_cells(row: list[str], indices: list[int]) -> None:
    """Reduces or pads `row`, in place, to the columns at the ascending `indices`."""
    present = [row[i] for i in indices[: bisect_left(indices, len(row))]]
    row[:] = present + [""] * (len(indices) - len(present))


def _names_columns(head: list[list[str]], index: int) -> bool:
    """Whether a row with none of the usual names is still unlike the rows below it."""
    row, below = head[index], head[index + 1 :]
    if not below or any(map(_DATA.search, row)):
        return False
    for i, cell in enumerate(row):
        column = [other[i] for other in below if i < len(other) and other[i].strip()]
        unlike = sum(
            1 for other in column if _DATA.search(other) or cell.isascii() > other.isascii()
        )
        if cell.strip() and 2 * unlike > len(column):
            return True
    return False


def _is_total(row: list[str]) -> bool:
    label, *rest = (cell for cell in row if cell.strip())
    return plain(label) in _TOTALS and bool(rest) and all(map(NUMBER.fullmatch, rest))


def _unique(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
