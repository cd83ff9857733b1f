"""Takes files from a request into an upload's folder, under safe names."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.http import HttpRequest

from analysis.zip_streams import iter_file_chunks
from webapp.files.filenames import safe_path


class StagedFile(UploadedFile):
    def __init__(self, path: Path, name: str | None, size: int) -> None:
        super().__init__(None, name, size=size)
        self.path = path

    def chunks(self, chunk_size: int | None = None) -> Iterator[bytes]:
        return iter_file_chunks(self.path)

    def close(self) -> None:
        """It was closed when its last byte came."""


class StagingHandler(FileUploadHandler):
    """Django's own handlers keep every file open, and a Mac allows 256."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.paths = (folder / str(number) for number in count())

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.path = next(self.paths)
        self.file = self.path.open("wb")

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> StagedFile:
        self.file.close()
        return StagedFile(self.path, self.file_name, file_size)


@contextmanager
def staging(request: HttpRequest) -> Iterator[None]:
    """Enter it before anything reads the request's body."""
    with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
        request.upload_handlers = [StagingHandler(Path(folder))]
        yield


def store(files: Iterable[tuple[str, File]], folder: Path) -> None:
    """Of two files with one name, the second is numbered."""
    for name, file in files:
        *parents, leaf = safe_path(name).parts
        target = folder
        for parent in parents:
            target = _vacant(target / parent, may_be_folder=True)
        target.mkdir(parents=True, exist_ok=True)
        target = _vacant(target / leaf)
        if isinstance(file, StagedFile):
            shutil.move(file.path, target)
        else:
            with target.open("wb") as copy:
                copy.writelines(file.chunks())


@contextmanager
def on_disk(file: File) -> Iterator[Path]:
    """A passing copy under the file's own name, for the library's readers."""
    with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as folder:
        store([(file.name or "", file)], Path(folder))
        (path,) = Path(folder).iterdir()
        yield path


def _vacant(path: Path, may_be_folder: bool = False) -> Path:
    candidate, number = path, 1
    while candidate.exists() and not (may_be_folder and candidate.is_dir()):
        number += 1
        candidate = path.with_name(f"{path.stem} ({number}){path.suffix}")
    return candidate
