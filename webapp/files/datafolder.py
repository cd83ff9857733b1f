"""The one folder that holds everything an installation stores."""

import os
import re
import secrets
import tempfile
from pathlib import Path

import platformdirs

from analysis import drafts
from analysis.messages import InputError

SCRATCH = "tmp"
SECRET_KEY = "secret-key"


def prepare() -> Path:
    """Creates the folder if need be, and makes sure that it can be written."""
    named = os.environ.get("TOPWORDS_DATA_DIR")
    folder = Path(named or platformdirs.user_data_dir("topwords", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / SCRATCH).mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(
            "The data folder {folder} cannot be written ({reason}). Name another with --data-dir.",
            folder=str(folder),
            reason=error.strerror or str(error),
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """This installation's key, made on first use and readable by its owner alone."""
    path = folder / SECRET_KEY
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text()


def kept(folder: Path) -> list[Path]:
    """What a backup carries besides the rows: the key, and each app's subfolder."""
    return [
        path
        for path in sorted(folder.glob("[!.]*"))
        if path.name == SECRET_KEY or (path.is_dir() and path.name not in (SCRATCH, "lost+found"))
    ]


def holds_work(folder: Path) -> bool:
    return any(path.is_dir() and any(path.iterdir()) for path in kept(folder))


def is_key(name: str) -> bool:
    """Whether this is how a row's folder is named."""
    return bool(re.fullmatch("[0-9a-f]{32}", name))


def is_draft(name: str) -> bool:
    return name.startswith(drafts.PREFIX) and is_key(name.removeprefix(drafts.PREFIX))


def stat_files(directory: Path) -> frozenset[tuple[str, int, int]]:
    """The name, size and modification time of each file in `directory`, if it exists."""
    try:
        stats = {entry.name: entry.stat() for entry in os.scandir(directory) if entry.is_file()}
    except FileNotFoundError:
        return frozenset()
    return frozenset((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats.items())


def flush(folder: Path) -> None:
    """Puts the files on the disk itself, so that a power cut cannot leave a row without them."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
