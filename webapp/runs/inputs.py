"""What a run reads, copied when it is started: later edits and deletions cannot reach it."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from analysis.checksums import convert_read_errors, read_table
from analysis.corpus import Variants, documents_from_frame
from analysis.discovery.corrections import flatten_corrections, group_corrections
from webapp.runs.models import Run


def freeze(
    run: Run, documents: Iterable[pl.DataFrame], variants: Variants, **priors: list[Any]
) -> None:
    """`priors` are the `known`, `forbidden`, `training` and `corrections` of `discover`."""
    run.folder.mkdir(parents=True)
    pl.concat(documents).write_parquet(_documents(run), compression="lz4")
    stored: dict[str, Any] = priors | {"variants": variants.to_text()}
    stored["paragraph_corrections"] = group_corrections(stored.pop("corrections"))
    _priors(run).write_text(json.dumps(stored), "ascii")


def with_corpus(documents: pl.DataFrame, name: str) -> pl.DataFrame:
    """With the field `corpus`, so that a run of several can compare them and filter by them."""
    named = {
        stored: json.dumps({"corpus": name} | json.loads(stored), ensure_ascii=False)
        for stored in documents["metadata"].unique()
    }
    return documents.with_columns(pl.col("metadata").replace_strict(named))


def arguments(run: Run) -> dict[str, Any]:
    """The arguments of `discover`."""
    with convert_read_errors(_priors(run)):
        priors = json.loads(_priors(run).read_bytes())
    if "paragraph_corrections" in priors:  # Format 1 has `corrections` as `discover` takes them.
        priors["corrections"] = flatten_corrections(priors.pop("paragraph_corrections"))
    documents = documents_from_frame(read_table(_documents(run)))
    variants = Variants.parse(priors["variants"])
    return priors | run.settings | {"corpus": documents, "variants": variants}


def training(run: Run) -> list[list[str]]:
    return run.result.training if run.is_done else json.loads(_priors(run).read_bytes())["training"]


def discard(run: Run) -> None:
    """A finished run holds all of this itself."""
    _documents(run).unlink()
    _priors(run).unlink()


def _documents(run: Run) -> Path:
    return run.folder / "documents.parquet"


def _priors(run: Run) -> Path:
    return run.folder / "priors.json"
