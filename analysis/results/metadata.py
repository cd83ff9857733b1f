"""The metadata of a run's documents as columns, for filtering and grouping."""

import json
from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
import polars as pl

from analysis.corpus.naming import qualify_titles
from analysis.corpus.value_matching import match_field_name, match_values
from analysis.messages import InputError
from analysis.results.caching import per_run
from analysis.results.run import Run


@per_run
def metadata_table(run: Run) -> pl.DataFrame:
    """A row a document: `title`, then a column a field, with "" where a document lacks it.

    A field that is itself named `title` becomes `title 2`, as a repeated heading of a sheet does.
    """
    stored = run.documents["metadata"]
    distinct = stored.unique(maintain_order=True)
    records = [json.loads(record) for record in distinct]
    fields = dict.fromkeys(field for record in records for field in record)
    rows = stored.cast(pl.Enum(distinct)).to_physical()
    columns = {field: pl.Series([r.get(field, "") for r in records])[rows] for field in fields}
    if "title" in columns:
        free_name = next(name for n in count(2) if (name := f"title {n}") not in columns)
        columns[free_name] = columns.pop("title")
    return pl.DataFrame({"title": run.documents["title"], **columns})


@per_run
def document_names(run: Run) -> pl.Series:
    """Their titles, each after its work or the like if there are several: all have a chapter 1."""
    return qualify_titles(metadata_table(run))


def resolve_field(run: Run, field: str) -> str:
    """Return the stored name of `field`, which may be typed in either script or any case."""
    names = metadata_table(run).columns
    if (name := match_field_name(field, names)) is None:
        raise InputError(
            "These documents have no field {field}. They have: {fields}.",
            field=field,
            fields=", ".join(names),
        )
    return name


def field_of(run: Run, field: str) -> pl.Series:
    """Return each document's value of `field`, as a series named `value`.

    Use this instead of indexing `metadata_table`: most methods of a series select it by its name,
    and polars reads a name such as `^a$` as a regular expression.
    """
    return metadata_table(run).get_column(resolve_field(run, field)).rename("value")


def resolve_values(run: Run, field: str, typed_values: Iterable[str]) -> list[str]:
    """Return the stored values of `field` that `typed_values` spell; see `match_values`."""
    values = field_of(run, field)
    return [match for typed in typed_values for match in match_values(typed, values, run.variants)]


def resolve_value(run: Run, field: str, typed_value: str) -> str:
    """Return the one stored value of `field` that `typed_value` spells, or raise InputError."""
    matches = resolve_values(run, field, [typed_value])
    if not matches:
        raise InputError("No document has the {field} “{value}”.", field=field, value=typed_value)
    if len(matches) > 1:
        raise InputError(
            "The {field} “{value}” matches several values: {matches}. Type one of them exactly.",
            field=field,
            value=typed_value,
            matches=", ".join(matches),
        )
    return matches[0]


def documents_where(run: Run, filters: Mapping[str, str | Iterable[str]]) -> np.ndarray:
    """The numbers of the documents that have, in every field given, one of the values given."""
    chosen = np.ones(run.documents.height, bool)
    for field, values in filters.items():
        stored_values = resolve_values(run, field, [values] if isinstance(values, str) else values)
        chosen &= field_of(run, field).is_in(stored_values).to_numpy()
    return np.flatnonzero(chosen)
