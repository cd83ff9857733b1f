"""The child process of `parser_process`: parses workbooks with calamine under a memory limit.

It is run as a script and imports nothing of this package, so that it starts quickly. For each
pickled `(data, memory_limit)` on stdin it pickles batches to stdout, and then None. A batch is
`(sheet name, rows)` in the form of `marshal`, which is faster. On any failure the process exits.
"""

import datetime
import gc
import io
import marshal
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

import psutil

EXIT_DAMAGED, EXIT_OVER_LIMIT = 10, 11

_BYTES_PER_CELL = 32  # The size of calamine's `Data`.
_ROWS_PER_BATCH = 500
_POLL_SECONDS = 0.005


def serve_requests(requests: IO[bytes], replies: IO[bytes]) -> None:
    while True:
        try:
            data, memory_limit = pickle.load(requests)
        except EOFError:
            return
        finished = threading.Event()
        max_rss = psutil.Process().memory_info().rss + memory_limit
        threading.Thread(target=_watch_memory, args=(max_rss, finished), daemon=True).start()
        for batch in _iter_batches(data, memory_limit):
            pickle.dump(batch, replies)
        finished.set()
        pickle.dump(None, replies)
        replies.flush()


def _watch_memory(max_rss: int, finished: threading.Event) -> None:
    """Polls, since only Linux enforces RLIMIT_AS. calamine releases the GIL while it parses."""
    process = psutil.Process()
    while not finished.is_set():
        if process.memory_info().rss > max_rss:
            os._exit(EXIT_OVER_LIMIT)
        time.sleep(_POLL_SECONDS)


def _iter_batches(data: bytes, memory_limit: int) -> Iterator[bytes]:
    """The non-blank rows of the visible worksheets.

    Sheets are freed one by one, so their total size is checked against `memory_limit` as well.
    """
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    layout_bytes = text_bytes = 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        # `iter_rows` yields the empty rows above the first cell too.
        layout_bytes += (sheet.total_height + 1) * sheet.width * _BYTES_PER_CELL
        if layout_bytes > memory_limit:
            raise MemoryError
        rows = filter(None, map(_format_row, sheet.iter_rows()))
        while batch := list(islice(rows, _ROWS_PER_BATCH)):
            message = marshal.dumps((about.name, batch))
            if (text_bytes := text_bytes + len(message)) > memory_limit:
                raise MemoryError
            yield message
        del sheet, rows


def _format_row(row: list[Any]) -> list[str] | None:
    """The cells of `row` as strings, or None if all are blank."""
    try:
        text = "".join(row)  # Most rows hold only strings, and need no loop over their cells.
    except TypeError:
        text = "".join(row := [v if type(v) is str else _format_value(v) for v in row])
    if "\0" in text:
        text = "".join(row := [cell.replace("\0", "") for cell in row])
    return row if text and not text.isspace() else None


def _format_value(value: object) -> str:
    """A number, date or truth value as it would be typed."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


if __name__ == "__main__":
    from python_calamine import CalamineError

    gc.disable()  # Rows hold no cycles.
    try:
        serve_requests(sys.stdin.buffer, sys.stdout.buffer)
    except MemoryError:
        os._exit(EXIT_OVER_LIMIT)
    except BaseException as error:
        # A Rust panic arrives as an exception class that cannot be imported.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            os._exit(EXIT_DAMAGED)
        raise
