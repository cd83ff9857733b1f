"""Finds documents by their title, metadata or text, in any variant form and either script."""

import re
import uuid
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import polars as pl

from analysis.corpus import Variants
from analysis.corpus.value_matching import match_field_name, match_values
from webapp.corpora import documents, storage
from webapp.corpora.document_ids import IDS_PER_UPLOAD
from webapp.corpora.models import Corpus

MAX_QUERY_LENGTH = 100
CONTEXT_BEFORE, CONTEXT_AFTER = 8, 60


def pattern_for(query: str, variants: Variants) -> str:
    """A regular expression that polars and `re` read alike; empty for an empty query."""
    classes = [
        "".join(
            f"\\U{ord(form):08x}" for form in sorted({character, *variants.spellings(character)})
        )
        for character in query.strip()[:MAX_QUERY_LENGTH]
    ]
    return "(?i)" + "".join(f"[{forms}]" for forms in classes) if classes else ""


def matching(corpus: Corpus, pattern: str) -> pl.DataFrame:
    """The rows of the catalogue that match."""
    catalogue = documents.catalogue(corpus)
    if not pattern:
        return catalogue
    ids = _find_matches(corpus, corpus.revision, pattern)["id"]
    return catalogue.filter(pl.col("id").is_in(ids.implode()))


def count_commentary_only(corpus: Corpus, rows: pl.DataFrame, pattern: str) -> int:
    """Count those of the `matching` rows that match `pattern` only in their commentary."""
    ids = _find_matches(corpus, corpus.revision, pattern).filter("only_notes")["id"]
    return int(rows["id"].is_in(ids.implode()).sum())


def resolve_where(
    corpora: Sequence[Corpus], where: documents.Where, variants: Variants
) -> dict[str, list[str]]:
    """Return `where` with fields and values, typed in either script, as `corpora` spell them."""
    if not where:
        return {}
    catalogues = [storage.CATALOGUE_SCHEMA.to_frame(), *map(documents.catalogue, corpora)]
    catalogue = pl.concat(catalogues, how="diagonal")
    resolved = {}
    for typed_field, typed_values in where.items():
        field = match_field_name(typed_field, documents.fields(catalogue)) or typed_field
        values = catalogue.get_column(documents.column(field), default=pl.Series(dtype=pl.String))
        matches = (match_values(typed, values, variants) or [typed] for typed in typed_values)
        resolved[field] = list(chain.from_iterable(matches))
    return resolved


@lru_cache(maxsize=16)
def _find_matches(corpus: Corpus, revision: uuid.UUID, pattern: str) -> pl.DataFrame:
    """Return the `id` of each matching document, and whether it matches `only_notes`."""
    described = pl.selectors.by_name("title") | pl.selectors.starts_with(storage.FIELD_PREFIX)
    in_text = pl.col("text").str.contains(pattern)
    in_notes = pl.col("notes").list.eval(pl.element().struct.field("text").str.contains(pattern))
    found = [
        documents.catalogue(corpus)
        .filter(pl.any_horizontal(described.str.contains(pattern)))
        .select("id", only_notes=False)
    ]
    predicate, only_notes = in_text | in_notes.list.any(), (~in_text).alias("only_notes")
    found += [
        storage.select_documents(upload.current, predicate, "id", only_notes)
        for upload in documents.imported(corpus.pk)
    ]
    return pl.concat(found).group_by("id").agg(pl.col("only_notes").all())


def snippets(corpus: Corpus, ids: list[int], pattern: str) -> dict[int, tuple[str, str, str]]:
    """Each document's first match, with what stands before and after it."""
    found = {}
    uploads = {number // IDS_PER_UPLOAD for number in ids}
    for upload in documents.imported(corpus.pk).filter(pk__in=uploads):
        rows = storage.select_documents(upload.current, pl.col("id").is_in(ids), "id", "text")
        for number, text in rows.iter_rows():
            if match := re.search(pattern, text):
                start, end = match.span()
                before = text[max(start - CONTEXT_BEFORE, 0) : start]
                found[number] = (before, match[0], text[end : end + CONTEXT_AFTER])
    return found
