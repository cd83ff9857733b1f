"""Writes a zip as a sequence of chunks, with no file and no seeking."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple


class ZipMember(NamedTuple):
    """`max_size` is an upper bound on the bytes in `chunks`, and decides whether Zip64 is used."""

    name: str
    chunks: Iterable[bytes]
    max_size: int


class _Sink(io.RawIOBase):
    """A stream that cannot seek, so that zipfile writes each size after its member."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._chunks.append(data)
        return len(data)

    def drain(self) -> bytes:
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


def iter_file_chunks(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(1 << 20), b"")


def iter_zip_chunks(members: Iterable[ZipMember], compress_level: int) -> Iterator[bytes]:
    """`compress_level` is zlib's, from 0. Some programs reject a streamed ZIP_STORED member."""
    sink = _Sink()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=compress_level) as archive:
        for name, chunks, max_size in members:
            is_large = max_size > zipfile.ZIP64_LIMIT // 2
            with archive.open(name, "w", force_zip64=is_large) as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield sink.drain()
    yield sink.drain()
