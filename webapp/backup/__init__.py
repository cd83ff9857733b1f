"""Everything that a workbench holds, as one zip that any database and any later release can take.

backup.json    the format, the release, and the migrations that the tables are in step with
tables/        a file a table, of JSON lines: the names of the columns, and then each row
files/         the data folder, without its databases and whatever is only scratch
"""

FORMAT_VERSION = 1
MANIFEST = "backup.json"
TABLES = "tables"
FILES = "files"
