"""What a bundle holds: its members, their shapes, and the digests of its results."""

import hashlib
import platform
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args, get_origin

from analysis.results.run import Run
from analysis.results.spaced import SegmentedText

FORMAT_VERSION = 2

MANIFEST, TEXTS, PRIORS, LISTS = "bundle.json", "texts.jsonl", "priors.json", "lists.json"
VARIANTS, CORRECTIONS = "variants.txt", "corrections.json"
CORRECTIONS_SHAPE = list[tuple[str, list[int], list[bool]]]
SHAPES: dict[str, dict[str, Any]] = {
    MANIFEST: {
        "name": str,
        "version": str,
        "platform": str,
        "settings": dict,
        "results": dict[str, str],
    },
    TEXTS: {
        "title": str,
        "text": str,
        "metadata": dict[str, str],
        "citations": list[tuple[int, str, str]],
        "notes": list[tuple[int, str]],
        "glyphs": dict[str, str],
    },
    PRIORS: {
        "known": list[str],
        "forbidden": list[str],
        "training": list[list[str]],
        "corrections": CORRECTIONS_SHAPE,
    },
}

Lists = dict[str, list[tuple[str, str]]]
"""Further lists that travel with a run, by name: pairs of word and kind."""


def fits(value: Any, shape: Any) -> bool:
    """Whether parsed JSON is of this type. Text must be such as any database can store."""
    if shape is str:
        return type(value) is str and b"\0" not in value.encode()
    origin, parts = get_origin(shape), get_args(shape)
    if origin is dict:
        return type(value) is dict and all(
            fits(key, str) and fits(item, parts[1]) for key, item in value.items()
        )
    if origin is list:
        return type(value) is list and all(fits(item, parts[0]) for item in value)
    if origin is tuple:
        return type(value) is list and len(value) == len(parts) and all(map(fits, value, parts))
    return type(value) is shape


@contextmanager
def written_results(run: Run) -> Iterator[list[Path]]:
    with tempfile.TemporaryDirectory() as folder:
        words, segmented = Path(folder, "words.csv"), Path(folder, "segmented.txt")
        run.words.write_csv(words)
        SegmentedText(run.codes, run.tokens, run.boundaries).write(segmented)
        yield [words, segmented]


def digests_of(run: Run, results: list[Path]) -> dict[str, str]:
    digests = {}
    for path in results:
        with path.open("rb") as file:
            digests[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests | {"boundaries": hashlib.sha256(run.boundaries.data).hexdigest()}


def this_platform() -> str:
    return f"{platform.system()} {platform.machine()}"
