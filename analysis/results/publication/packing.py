"""A run as one zip, from which another installation makes it again."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from analysis.discovery.corrections import Correction, group_corrections
from analysis.drafts import whole_file
from analysis.messages import Progress, no_progress, translatable
from analysis.results.exports.zips import add_to_zip, new_zip
from analysis.results.publication import repeating
from analysis.results.publication.layout import (
    CORRECTIONS,
    FORMAT_VERSION,
    LISTS,
    MANIFEST,
    PRIORS,
    SHAPES,
    TEXTS,
    VARIANTS,
    Lists,
    digests_of,
    this_platform,
    written_results,
)
from analysis.results.publication.methods import methods
from analysis.results.run import Run
from analysis.zip_streams import iter_file_chunks

STAGE = translatable("Writing the bundle")


def write_bundle(
    run: Run,
    path: Path,
    name: str,
    lists: Lists | None = None,
    progress: Progress = no_progress,
    corrections: Iterable[Correction] | None = None,
) -> Path:
    """`corrections` are those in force now for a corpus, of which `run` may hold only a part.

    If they are given, the bundle has no correction of a paragraph outside the run.
    """
    given = repeating.arguments(run)
    given["corrections"] = current = group_corrections(run.corrections)
    if corrections is not None:
        paragraphs = set(run.text(0, len(run.codes)).split("\n"))
        given["corrections"], current = (
            [group for group in groups if group.paragraph in paragraphs]
            for groups in (current, group_corrections(corrections))
        )
    fields = SHAPES[TEXTS]
    texts = (_json({key: getattr(each, key) for key in fields}) for each in given["corpus"])
    with whole_file(path) as file, new_zip(file) as archive, written_results(run) as results:
        manifest = {
            "format": FORMAT_VERSION,
            "name": name,
            "version": run.version,
            "platform": this_platform(),
            "settings": asdict(run.settings),
            "results": digests_of(run, results),
        }
        members: dict[str, Iterable[bytes]] = {
            MANIFEST: [_json(manifest, indent=2)],
            "methods.txt": [f"{methods(run)}\n".encode()],
            TEXTS: texts,
            PRIORS: [_json({key: given[key] for key in SHAPES[PRIORS]})],
            LISTS: [_json(lists or {})],
            CORRECTIONS: [_json(current)],
            VARIANTS: [run.variants.to_text().encode()],
            **{f"results/{result.name}": iter_file_chunks(result) for result in results},
        }
        for number, (member, pieces) in enumerate(members.items()):
            progress(STAGE, number / len(members))
            add_to_zip(archive, member, pieces)
    return path


def _json(value: Any, indent: int | None = None) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=indent).encode() + b"\n"
