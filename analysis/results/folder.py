"""The run folder: a manifest, Parquet tables, and arrays that are mapped rather than read."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from analysis.checksums import (
    DamagedDataError,
    compute_checksums,
    convert_read_errors,
    map_array,
    read_table,
    verify_checksums,
)
from analysis.discovery.segmentation import Tokens
from analysis.discovery.settings import Settings
from analysis.drafts import draft_in
from analysis.messages import InputError, Message
from analysis.results.consistency import find_inconsistent_file

FORMAT_VERSION = 2

_MANIFEST = "run.json"
_TABLES = ("priors", "documents", "dictionary")
_OPTIONAL_TABLES = ("correction_table",)
_ARRAYS = ("codes", "boundaries")


def holds_run(folder: Path) -> bool:
    return (folder / _MANIFEST).is_file()


def write(folder: Path, run: Mapping[str, Any]) -> None:
    """Writes the fields of a `Run`."""
    optional = [name for name in _OPTIONAL_TABLES if run[name] is not None]
    for name in (*_TABLES, *optional):
        run[name].write_parquet(folder / f"{name}.parquet")
    for name in _ARRAYS:
        np.save(folder / f"{name}.npy", run[name])
    model = run["model"] or {}
    for name, array in model.items():
        np.save(folder / f"model-{name}.npy", array)
    for name, array in run["tokens"]._asdict().items():
        np.save(folder / f"token-{name}.npy", array)
    manifest = {
        "format": FORMAT_VERSION,
        "version": run["version"],
        "tables": optional,
        "model": list(model),
        "settings": asdict(run["settings"]),
        "summary": run["summary"],
        "notices": [asdict(notice) for notice in run["notices"]],
        "checksums": compute_checksums([*folder.glob("*.npy"), *folder.glob("*.parquet")]),
    }
    (folder / _MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False, indent=2), "utf-8")


def read(folder: Path) -> dict[str, Any]:
    """The fields of a `Run`."""
    if not holds_run(folder) and not (folder / "codes.npy").exists():
        raise InputError(
            "{folder} is not a run: `topwords discover --out` makes one.", folder=str(folder)
        )

    def array(name: str) -> np.ndarray:
        return map_array(folder / f"{name}.npy")

    def table(name: str) -> pl.DataFrame:
        return read_table(folder / f"{name}.parquet")

    with convert_read_errors(folder / _MANIFEST):
        manifest = json.loads((folder / _MANIFEST).read_text("utf-8"))
        if manifest["format"] > FORMAT_VERSION:
            raise InputError(
                "The run in {folder} was made by a later version. Upgrade to open it.",
                folder=str(folder),
            )
        if manifest["format"] > 1:
            verify_checksums(folder, manifest["checksums"])
        fields = {
            "version": manifest["version"],
            "settings": Settings(**manifest["settings"]),
            "summary": manifest["summary"],
            "notices": [Message(**notice) for notice in manifest["notices"]],
            "model": {name: array(f"model-{name}") for name in manifest.get("model", ())},
            "tokens": Tokens(*(array(f"token-{name}") for name in Tokens._fields)),
            **{name: table(name) for name in (*_TABLES, *manifest.get("tables", ()))},
            **{name: array(name) for name in _ARRAYS},
        }
        if manifest["format"] == 1:
            _upgrade_format_1(folder, fields)
    return fields


def _upgrade_format_1(folder: Path, fields: dict[str, Any]) -> None:
    """Format 1 has no checksums, and a row with a copy of its paragraph for each correction."""
    if file_name := find_inconsistent_file(fields):
        raise DamagedDataError(folder, file_name)
    if (corrections := fields.get("correction_table")) is not None:
        fields["correction_table"] = corrections.group_by("paragraph", maintain_order=True).all()


@contextmanager
def writing(folder: Path) -> Iterator[Path]:
    """A draft folder whose files become those of `folder` if all goes well.

    An earlier run there is replaced. No other file is ever overwritten or removed.
    """
    if folder.is_file():
        raise InputError("{folder} is a file, but a run needs a folder.", folder=str(folder))
    existed = folder.exists()
    with draft_in(folder if existed else folder.parent) as draft:
        yield draft
        if existed:
            _move_into(draft, folder)
        else:
            draft.rename(folder)


def _move_into(draft: Path, folder: Path) -> None:
    names = sorted((path.name for path in draft.iterdir()), key=lambda name: name == _MANIFEST)
    if not holds_run(folder):
        for name in names:
            if (folder / name).exists():
                raise InputError(
                    "{folder} is not a run, and its file {file} would be overwritten.",
                    folder=str(folder),
                    file=name,
                )
    # Without its manifest, a mixture of two runs cannot be taken for one.
    # The old files step aside first, since Windows will not let go of one that is in use.
    with ExitStack() as undo:
        for name in reversed(names):
            if (folder / name).is_file():
                undo.callback((folder / name).rename(draft / f"old-{name}").rename, folder / name)
        undo.pop_all()
    for name in names:
        (draft / name).rename(folder / name)
