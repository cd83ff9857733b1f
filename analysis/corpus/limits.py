"""How much one import may hold. 200M characters are about 600 MB of UTF-8, before any markup."""

MAX_UPLOAD_BYTES = 2 * 2**30
"""One file as it is handed over, which may be a zip."""

MAX_UNPACKED_BYTES = 4 * 2**30
"""Everything in one import, once unpacked."""

MAX_FILE_BYTES = 2**30
"""One file once unpacked. It is held in memory while it is read."""

MAX_FILES = 200_000

MAX_ZIP_DEPTH = 4
"""Zips within zips."""

MAX_XML_DEPTH = 1000
"""Elements within elements, in HTML too."""

MAX_SHEET_CELLS = 100_000_000
"""Rows times columns of a table, not counting the rows and columns that are wholly empty."""

MAX_SHEET_COLUMNS = 2000

PADDING_BASE_CELLS, MAX_PADDING_FACTOR = 10_000_000, 20
"""Ragged rows are padded to at most the base plus the factor times the cells that they have."""

WORKBOOK_BASE_BYTES, WORKBOOK_EXPANSION_FACTOR = 256 * 2**20, 10
"""Parsing a workbook may take the base plus the factor times its unpacked size."""
