"""Files, folders and zips as one sequence of named files."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from analysis.corpus import archives
from analysis.corpus.limits import MAX_FILES, MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES, MAX_ZIP_DEPTH
from analysis.corpus.ordering import natural_key
from analysis.messages import InputError

StrPath = str | os.PathLike[str]

_JUNK = {"__macosx", "thumbs.db", "desktop.ini"}


class Source(NamedTuple):
    """A file to read. `load` raises InputError if it cannot be had."""

    name: str
    folder: str
    size: int
    load: Callable[[], bytes]


class Sources:
    """Walks the inputs once to check the limits, and again for each iteration.

    That way one zip is open at a time. A source can be loaded until the next is taken.
    """

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self.size = sum(source.size for source in self)

    def __iter__(self) -> Iterator[Source]:
        self._files = self._bytes = 0
        for path in self._paths:
            if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises without permission)
                yield from self._folder(path)
            else:
                yield from self._file(path, readable(path.name), "")

    def _folder(self, root: Path) -> Iterator[Source]:
        top = readable(root.resolve().name)
        paths: list[Path] = []
        closed: list[OSError] = []
        for parent, folders, files in os.walk(root, onerror=closed.append):
            folders[:] = [folder for folder in folders if not _is_junk(folder)]
            paths += [Path(parent, file) for file in files if not _is_junk(file)]
            self._check(top, files=len(paths))
        paths += [Path(error.filename) for error in closed]
        names = {path: readable(path.relative_to(root).as_posix()) for path in paths}
        for path in sorted(paths, key=lambda path: natural_key(names[path])):
            yield from self._file(path, f"{top}/{names[path]}", _parent(names[path]) or top)

    def _file(self, path: Path, name: str, folder: str) -> Iterator[Source]:
        size = os.path.getsize(path) if os.path.isfile(path) else 0  # noqa: PTH113, PTH202
        if size > MAX_UPLOAD_BYTES:
            raise InputError(
                "{file} is larger than {limit:,} MB, the limit for one upload.",
                file=name,
                limit=MAX_UPLOAD_BYTES >> 20,
            )
        if size and _is_zip(name):
            yield from self._zip(lambda: path, name, folder, depth=1)
        else:
            self._spend(name, files=1, size=size)
            yield Source(name, folder, size, partial(load_file, path, name))

    def _zip(
        self, load: Callable[[], Path | bytes], name: str, folder: str, depth: int
    ) -> Iterator[Source]:
        try:
            if depth > MAX_ZIP_DEPTH:
                raise InputError(
                    "{file} lies within more than {limit} zips. Unpack it first.",
                    file=name,
                    limit=MAX_ZIP_DEPTH - 1,
                )
            archive = archives.open_archive(load(), name)
        except InputError as error:
            yield Source(name, folder, 0, partial(_fail, error))
            return
        with archive:
            self._spend(name, files=len(archive.infolist()), size=archives.unpacked_size(archive))
            members = archives.named_members(archive)
            is_only_input = depth == 1 and "/" not in name and len(self._paths) == 1
            prefix = "" if is_only_input else f"{name}/"
            for inner, member in sorted(members, key=lambda pair: natural_key(pair[0])):
                if any(map(_is_junk, inner.split("/"))):
                    continue
                unpack = partial(archives.unpack, archive, member, prefix + inner)
                inner_folder = _parent(inner) or name.rpartition("/")[2][: -len(".zip")]
                if _is_zip(inner):
                    yield from self._zip(unpack, prefix + inner, inner_folder, depth + 1)
                else:
                    yield Source(prefix + inner, inner_folder, member.file_size, unpack)

    def _spend(self, name: str, *, files: int, size: int) -> None:
        self._files += files
        self._bytes += size
        self._check(name)

    def _check(self, name: str, files: int = 0) -> None:
        if self._files + files > MAX_FILES:
            raise InputError(
                "With {file} there are more than {limit:,} files, the limit for one import.",
                file=name,
                limit=MAX_FILES,
            )
        if self._bytes > MAX_UNPACKED_BYTES:
            raise InputError(
                "With {file} there are more than {limit:,} MB unpacked, the limit for one import.",
                file=name,
                limit=MAX_UNPACKED_BYTES >> 20,
            )


def load_file(path: Path, name: str) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError("{file} is not a file that can be read.", file=name)
        archives.check_size(path.stat().st_size, name)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError("{file} does not exist.", file=name) from None
    except OSError as error:
        raise InputError(
            "{file} cannot be opened: {reason}.", file=name, reason=error.strerror or ""
        ) from None


def readable(name: str) -> str:
    """A name from the file system without the lone surrogates that stand for stray bytes."""
    return name.encode("utf-8", "replace").decode()


def _parent(name: str) -> str:
    return name.rpartition("/")[0]


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_junk(name: str) -> bool:
    """What file managers, version control and an open Word leave beside a text."""
    return name.startswith((".", "~$")) or name.lower() in _JUNK


def _fail(error: InputError) -> NoReturn:
    raise error
