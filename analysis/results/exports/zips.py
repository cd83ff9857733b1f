"""Zips that are quick to write and that any program opens."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import IO

_IN_MEMORY = 1 << 24
_NOT_WORTH_COMPRESSING = 2048


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def new_zip(file: IO[bytes]) -> zipfile.ZipFile:
    # Even the lightest compression is the slowest step of most exports.
    return zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)


def add_to_zip(archive: zipfile.ZipFile, name: str, pieces: Iterable[bytes]) -> None:
    """Uses Zip64 only where it must, since some programs cannot open it."""
    pieces, opening = iter(pieces), b""
    for piece in pieces:
        if len(opening := opening + piece) > _NOT_WORTH_COMPRESSING:
            break
    else:
        archive.writestr(zipfile.ZipInfo(name), opening)  # Stored as it is.
        return
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as content:
        for piece in chain([opening], pieces):
            content.write(piece)
        large = content.tell() > zipfile.ZIP64_LIMIT // 2
        content.seek(0)
        with archive.open(name, "w", force_zip64=large) as member:
            shutil.copyfileobj(content, member)
