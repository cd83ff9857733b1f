"""A table with a document a row: one column is the text and the others are metadata."""

from array import array

from analysis.corpus.document import Document
from analysis.corpus.draft import paragraphs
from analysis.corpus.fields import KNOWN_NAMES, field_name, field_names, find_field, plain
from analysis.corpus.files import InputFile
from analysis.corpus.tables import Table, parse_table
from analysis.corpus.wrapping import join_lines
from analysis.messages import InputError, translatable


def read(file: InputFile) -> list[Document]:
    names = KNOWN_NAMES | {plain(file.options.text_column or "text")}
    table = parse_table(file, file.report.format, names, whole=False)
    file.report.columns = table.columns
    file.report.left_out += [*table.left_out, table.fault] if table.fault else table.left_out
    file.report.partial = table.fault is not None
    text_index = _text_column(table, file)
    file.report.text_column = table.columns[text_index]
    fields = [(name, i) for i, name in enumerate(field_names(table.columns)) if i != text_index]
    documents, positions = [], array("q")
    values: dict[str, str] = {}  # a date or an author is stored once, not once a row
    count = len(table.rows)
    table.rows.reverse()
    for number, position in enumerate(table.positions, 1):
        row = table.rows.pop()  # so that its memory serves the next document
        text = row[text_index].rstrip(" ")
        if not text.isprintable():
            text = paragraphs(join_lines(text) if file.options.join_lines else text)
        if text:
            metadata = file.metadata.copy()
            for name, i in fields:
                if value := row[i].strip():
                    metadata[name] = values.setdefault(value, value)
            title = " ".join(metadata.pop("title").split()) if "title" in metadata else None
            documents.append(Document(title or f"{file.stem} {number}", text, metadata, [], [], {}))
            positions.append(position)
    file.report.positions = positions
    if blank := count - len(documents):
        file.left_out(
            translatable(
                "Rows of {file} with nothing in the column {column} were left out: {count}."
            ),
            column=table.columns[text_index],
            count=blank,
        )
    return documents


def _text_column(table: Table, file: InputFile) -> int:
    """The column that the user named, or one with a usual name, or the one with the most text."""
    if wanted := file.options.text_column:
        for spell in (str, plain, field_name):
            names = [spell(column) for column in table.columns]
            if spell(wanted) in names:
                return names.index(spell(wanted))
        raise InputError(
            "{file} has no column {column}. Its columns are: {columns}.",
            file=file.name,
            column=wanted,
            columns=", ".join(table.columns),
        )
    if (index := find_field(table.columns, "text")) is not None:
        return index
    sample = table.rows[:: len(table.rows) // 200 + 1]

    def weight(i: int) -> int:
        """Dates, numbers and links are long too, so letters count, and Chinese ones more."""
        cells = (row[i][:2000] for row in sample if not row[i].startswith("http"))
        return sum(1 if c.isascii() else 4 for cell in cells for c in cell if c.isalpha())

    return max(range(len(table.columns)), key=weight)
