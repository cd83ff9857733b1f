"""Builds workbooks from their XML or records, in shapes that no writer library produces."""

import io
import struct
import zipfile

_SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
_OPENDOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def build_zip(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def build_xlsx(*sheets, shared_strings=()):
    """Each of `sheets` is the content of a `sheetData` element."""
    numbers = range(1, len(sheets) + 1)
    entries = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    targets = "".join(
        f'<Relationship Id="r{n}" Type="{_RELATIONSHIPS}/worksheet" Target="worksheets/s{n}.xml"/>'
        for n in numbers
    )
    strings = "".join(f"<si><t>{text}</t></si>" for text in shared_strings)
    parts = {
        "_rels/.rels": f'<Relationships xmlns="{_PACKAGE}"><Relationship Id="r"'
        f' Type="{_RELATIONSHIPS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns="{_SPREADSHEET}" xmlns:r="{_RELATIONSHIPS}">'
        f"<sheets>{entries}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_PACKAGE}">{targets}'
        "</Relationships>",
        "xl/sharedStrings.xml": f'<sst xmlns="{_SPREADSHEET}">{strings}</sst>',
    }
    for n, rows in zip(numbers, sheets, strict=True):
        xml = f'<worksheet xmlns="{_SPREADSHEET}"><sheetData>{rows}</sheetData></worksheet>'
        parts[f"xl/worksheets/s{n}.xml"] = xml
    return build_zip(parts)


def build_xlsx_cell(text, reference=None):
    attribute = f' r="{reference}"' if reference else ""
    return f'<c{attribute} t="inlineStr"><is><t>{text}</t></is></c>'


def build_ods(*sheets):
    """Each of `sheets` is the content of a `table:table` element."""
    namespaces = " ".join(
        f'xmlns:{name}="{_OPENDOCUMENT}:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="S{n}">{rows}</table:table>' for n, rows in enumerate(sheets, 1)
    )
    return build_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {namespaces}><office:body>"
            f"<office:spreadsheet>{tables}</office:spreadsheet>"
            "</office:body></office:document-content>",
        }
    )


def build_ods_row(*cells, repeat=1):
    attribute = f' table:number-rows-repeated="{repeat}"' if repeat != 1 else ""
    return f"<table:table-row{attribute}>{''.join(cells)}</table:table-row>"


def build_ods_cell(text="", repeat=1):
    attribute = f' table:number-columns-repeated="{repeat}"' if repeat != 1 else ""
    if not text:
        return f"<table:table-cell{attribute}/>"
    return (
        f'<table:table-cell{attribute} office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell>"
    )


def build_xls(*sheets):
    """BIFF8 in a compound file. Each of `sheets` maps `(row, column)` to a shared string."""

    def pack_record(record_type, content=b""):
        return struct.pack("<HH", record_type, len(content)) + content

    def pack_substream(substream_type, records):
        opening = pack_record(0x809, struct.pack("<HH12x", 0x600, substream_type))
        return opening + b"".join(records) + pack_record(0xA)

    strings = list(dict.fromkeys(text for sheet in sheets for text in sheet.values()))
    string_table = struct.pack("<II", len(strings), len(strings)) + b"".join(
        struct.pack("<HB", len(text), 1) + text.encode("utf-16-le") for text in strings
    )
    bodies = [
        pack_substream(
            0x10,
            (
                pack_record(0xFD, struct.pack("<HHHI", row, column, 0, strings.index(text)))
                for (row, column), text in sheet.items()
            ),
        )
        for sheet in sheets
    ]

    def pack_globals(offset):
        records = []
        for index, body in enumerate(bodies):
            records.append(pack_record(0x85, struct.pack("<IHBBB", offset, 0, 1, 0, 65 + index)))
            offset += len(body)
        return pack_substream(0x5, [*records, pack_record(0xFC, string_table)])

    return _build_compound_file(pack_globals(len(pack_globals(0))) + b"".join(bodies))


def _build_compound_file(stream):
    """Version 4, whose 4096-byte sectors are: the allocation table, the directory, the stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    sector_count = -(-len(stream) // 4096)
    chain = [0xFFFFFFFD, end, *range(3, sector_count + 2), end]
    assert len(chain) <= 1024

    def pack_entry(name, entry_type, child, start, size):
        encoded = (name + "\0").encode("utf-16-le")
        fields = (encoded, len(encoded), entry_type, 1, free, free, child, start, size)
        return struct.pack("<64sHBBIII36xIQ", *fields)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 4, 0xFFFE, 12, 6, 1, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    directory = pack_entry("Root Entry", 5, 1, end, 0)
    directory += pack_entry("Workbook", 2, free, 2, sector_count * 4096)
    return (
        header.ljust(512, b"\xff").ljust(4096, b"\0")
        + struct.pack(f"<{len(chain)}I", *chain).ljust(4096, b"\xff")
        + directory.ljust(4096, b"\0")
        + stream.ljust(sector_count * 4096, b"\0")
    )
