"""Excel and OpenDocument workbooks."""

from array import array

from analysis.corpus.files import InputFile
from analysis.corpus.tables.expansion import load_sheets
from analysis.corpus.tables.table import Names, Table, make_table, named
from analysis.messages import Message


def parse_workbook(file: InputFile, names: Names) -> Table:
    """The sheet that looks most like the data, with the others that have the same columns."""
    sheets, row_count = {}, 0
    for sheet, rows in load_sheets(file.data, file.name).items():
        # Rows are numbered through all sheets, whichever of them are left out.
        positions = array("q", range(row_count, row_count + len(rows)))
        sheets[sheet] = make_table(rows, positions, file.name, names)
        row_count += len(rows)
    if not sheets:
        return Table([], [])
    main = max(sheets.values(), key=lambda t: (named(t.columns, names) > 0, len(t.rows)))
    table = Table(main.columns, [], has_header=main.has_header)
    for sheet, other in sheets.items():
        if other.columns == main.columns:
            table.rows += other.rows
            table.positions += other.positions
            table.left_out += other.left_out
        else:
            table.left_out.append(
                Message(
                    "The sheet {sheet} of {file} has other columns and was left out.",
                    {"sheet": sheet, "file": file.name},
                )
            )
    return table
