"""Runs calamine in a child process with a memory limit.

calamine allocates the whole rectangle that a sheet spans, copies a shared or repeated string into
every cell, and aborts the process if an allocation fails. No size of the file bounds any of that.
"""

import marshal
import pickle
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

Sheets = dict[str, list[list[str]]]
"""The non-blank rows of each visible worksheet that has any, by name."""


class MemoryLimitError(Exception):
    """The workbook needs more memory than its limit."""


class DamagedWorkbookError(Exception):
    """calamine rejects the workbook."""


class ParserProcess:
    """Starts its child on first use, and again after a failure."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def parse_sheets(self, data: bytes, memory_limit: int) -> Sheets:
        """Parses the workbook `data` in at most `memory_limit` bytes."""
        child = self._child = self._child or subprocess.Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("calamine_worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert child.stdin
        assert child.stdout
        sheets: Sheets = defaultdict(list)
        try:
            pickle.dump((data, memory_limit), child.stdin)
            child.stdin.flush()
            while batch := pickle.load(child.stdout):
                sheet_name, rows = marshal.loads(batch)
                sheets[sheet_name] += rows
        except (EOFError, OSError, pickle.UnpicklingError):
            exit_code = child.wait()
            self.close()
            raise _classify_exit(exit_code) from None
        return sheets

    def close(self) -> None:
        if self._child:
            # Leaving the context closes the pipes and waits.
            with suppress(OSError), self._child:
                self._child.kill()
            self._child = None


_active_parser: ContextVar[ParserProcess | None] = ContextVar("active_parser", default=None)


@contextmanager
def open_parser() -> Iterator[ParserProcess]:
    """Nested calls share the outermost parser, so that an import of many files starts one child."""
    if parser := _active_parser.get():
        yield parser
        return
    parser = ParserProcess()
    token = _active_parser.set(parser)
    try:
        yield parser
    finally:
        _active_parser.reset(token)
        parser.close()


def _classify_exit(exit_code: int) -> Exception:
    # Imported here because it loads psutil, which reading plain text does not need.
    from analysis.corpus.tables.calamine_worker import EXIT_DAMAGED

    if exit_code == EXIT_DAMAGED:
        return DamagedWorkbookError()
    if exit_code == 1:  # An uncaught Python exception.
        return RuntimeError("The workbook parser process failed with exit code 1.")
    # EXIT_OVER_LIMIT, or the platform's code for an abort on a failed allocation.
    return MemoryLimitError()
