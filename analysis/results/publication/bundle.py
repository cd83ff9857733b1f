"""A bundle opened, to make its run again and check the results.

A bundle may come from anyone. Only fixed names are read from it, into memory, as JSON or text.
Its results are there for people and for checking: no array of its own ever reaches a kernel.
"""

import hashlib
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from analysis.corpus import Citation, Document, Note, Variants, archives
from analysis.corpus.limits import MAX_UNPACKED_BYTES
from analysis.corpus.memory import collection_paused
from analysis.discovery.corrections import Correction, flatten_corrections, group_corrections
from analysis.discovery.settings import Settings
from analysis.messages import InputError
from analysis.results.publication.layout import (
    CORRECTIONS,
    CORRECTIONS_SHAPE,
    FORMAT_VERSION,
    LISTS,
    MANIFEST,
    PRIORS,
    SHAPES,
    TEXTS,
    VARIANTS,
    Lists,
    digests_of,
    fits,
    written_results,
)
from analysis.results.run import Run

MAX_MANIFEST_BYTES = 2**20
MAX_ENTRIES = 5_000_000
# JSON takes many times its size in memory, so a small zip must not hold a vast amount of it.
MAX_COMPRESSION, ALWAYS_ALLOWED_BYTES = 200, 32 * 2**20


class Verdict(NamedTuple):
    """`differing` names the results that did not come out as in the bundle."""

    differing: list[str]
    version: str
    platform: str


@dataclass(frozen=True)
class Bundle:
    """`discover(**bundle.arguments())` makes the run, and `check` says whether it is the same."""

    path: Path
    file_name: str
    manifest: dict[str, Any]
    format_version: int

    @classmethod
    def open(cls, path: Path, file_name: str = "") -> "Bundle":
        """Reads only the manifest. `file_name` is what errors call the file."""
        file_name = file_name or path.name
        with archives.open_archive(path, file_name) as archive:
            _check_members(archive, path.stat().st_size, file_name)
        with _reading(path, file_name, MANIFEST) as content:
            manifest = json.loads(content)
            if manifest["format"] > FORMAT_VERSION:
                raise InputError(
                    "{file} was made by a later version. Upgrade to open it.", file=file_name
                )
            format_version, manifest = manifest["format"], _record(manifest, MANIFEST)
            _require(_are_settings(manifest["settings"]))
        return cls(path, file_name, manifest, format_version)

    @collection_paused()
    def arguments(self) -> dict[str, Any]:
        with _reading(self.path, self.file_name, TEXTS) as content:
            documents = [_document(json.loads(line)) for line in content.splitlines()]
            _require(bool(documents))
        priors = self._read_priors()
        with _reading(self.path, self.file_name, VARIANTS) as content:
            variants = Variants.parse(content.decode())
        return self.manifest["settings"] | priors | {"corpus": documents, "variants": variants}

    def read_current_corrections(self) -> list[Correction]:
        """The corrections that were in force when the bundle was written."""
        if self.format_version == 1:
            return self._read_priors()["corrections"]
        with _reading(self.path, self.file_name, CORRECTIONS) as content:
            return _parse_corrections(json.loads(content))

    def _read_priors(self) -> dict[str, Any]:
        with _reading(self.path, self.file_name, PRIORS) as content:
            priors = json.loads(content)
            if self.format_version == 1:  # It has a triple for each correction.
                groups = group_corrections(priors["corrections"])
                priors["corrections"] = list(map(list, groups))
            priors = _record(priors, PRIORS)
            _require(max(len(priors["known"]), len(priors["forbidden"])) <= MAX_ENTRIES)
            return priors | {"corrections": _parse_corrections(priors["corrections"])}

    def lists(self) -> Lists:
        with _reading(self.path, self.file_name, LISTS) as content:
            lists = json.loads(content)
            _require(fits(lists, dict[str, list[tuple[str, str]]]))
            _require(sum(map(len, lists.values())) <= MAX_ENTRIES)
        return lists

    def check(self, run: Run) -> Verdict:
        with written_results(run) as results:
            digests = digests_of(run, results)
        differing = [key for key in digests if digests[key] != self.manifest["results"].get(key)]
        with archives.open_archive(self.path, self.file_name) as archive:
            # The files that people read must be the ones that the manifest vouches for.
            for name in (result.name for result in results if result.name not in differing):
                content = archives.unpack(archive, f"results/{name}", self.file_name)
                if hashlib.sha256(content).hexdigest() != digests[name]:
                    differing.append(name)
        return Verdict(differing, self.manifest["version"], self.manifest["platform"])


def _check_members(archive: zipfile.ZipFile, packed: int, file_name: str) -> None:
    if MANIFEST not in archive.namelist():
        raise InputError("{file} is not a bundle: it has no bundle.json.", file=file_name)
    allowed = min(max(MAX_COMPRESSION * packed, ALWAYS_ALLOWED_BYTES), MAX_UNPACKED_BYTES)
    is_vast = archive.getinfo(MANIFEST).file_size > MAX_MANIFEST_BYTES
    if is_vast or archives.unpacked_size(archive) > allowed:
        raise InputError("{file} unpacks to more than a bundle may hold.", file=file_name)


@contextmanager
def _reading(path: Path, file_name: str, member: str) -> Iterator[bytes]:
    with archives.open_archive(path, file_name) as archive:
        content = archives.unpack(archive, member, file_name)
    try:
        yield content
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(
            "{file} is damaged: its {member} is not as a bundle has it.",
            file=file_name,
            member=member,
        ) from error


def _are_settings(values: dict[str, Any]) -> bool:
    """Nobody typed them, so advice on their ranges would not help."""
    try:
        return bool(Settings(**values))
    except InputError:
        return False


def _parse_corrections(groups: Any) -> list[Correction]:
    _require(fits(groups, CORRECTIONS_SHAPE))
    corrections = flatten_corrections(groups)
    _require(all(abs(correction.offset) < 2**31 for correction in corrections))
    return corrections


def _document(value: Any) -> Document:
    document = Document(**_record(value, TEXTS))
    document.citations = [Citation(*citation) for citation in document.citations]
    document.notes = [Note(*note) for note in document.notes]
    for anchored in (document.citations, document.notes):
        offsets = [0, *(each.offset for each in anchored), len(document.text)]
        _require(offsets == sorted(offsets))
    return document


def _record(value: Any, member: str) -> dict[str, Any]:
    shapes = SHAPES[member]
    _require(all(fits(value[name], shape) for name, shape in shapes.items()))
    return {name: value[name] for name in shapes}


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
