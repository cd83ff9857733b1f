"""A corpus's documents: the stored texts, with people's edits laid over them."""

import uuid
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

import polars as pl
from django.db import transaction
from django.db.models import QuerySet

from analysis.corpus import Document, documents_from_frame, documents_to_frame
from webapp.corpora import storage
from webapp.corpora.document_ids import IDS_PER_UPLOAD
from webapp.corpora.models import Corpus, DocumentEdit, Upload
from webapp.corpora.storage import FIELD_PREFIX

MAX_LISTED_VALUES = 500

Where = Mapping[str, Collection[str]]


def documents_of(
    corpora: Iterable[Corpus], *, ids: Collection[int] | None = None, where: Where | None = None
) -> list[Document]:
    """All their documents in order, or those with these ids and these values of their fields."""
    frames = (stored_documents(corpus, ids, where) for corpus in corpora)
    return [document for frame in frames for document in documents_from_frame(frame)]


def stored_documents(
    corpus: Corpus, ids: Collection[int] | None = None, where: Where | None = None
) -> pl.DataFrame:
    """The same in the stored form. Unpacking half a million would keep a page waiting."""
    chosen = having(catalogue(corpus), where or {})["id"]
    if ids is not None:
        chosen = chosen.filter(chosen.is_in(list(ids)))
    parts = [documents_to_frame([])]
    for upload in imported(corpus.pk).filter(pk__in=(chosen // IDS_PER_UPLOAD).unique()):
        frame = _load(upload, chosen.filter(chosen // IDS_PER_UPLOAD == upload.pk))
        parts.append(frame.select(parts[0].columns))
    return pl.concat(parts)


def _load(upload: Upload, ids: pl.Series) -> pl.DataFrame:
    low, high = ids.sort().gather([0, -1])
    is_chosen = pl.col("id").is_between(low, high) & pl.col("id").is_in(ids.implode())
    frame = storage.select_documents(upload.current, is_chosen, pl.all())
    rows = upload.edits.filter(document__range=(low, high))
    edits = {row.document: row for row in rows}
    edited = frame.filter(pl.col("id").is_in(list(edits)))
    if edited.is_empty():
        return frame
    documents = documents_from_frame(edited)
    for document, row in zip(documents, map(edits.__getitem__, edited["id"]), strict=True):
        document.title = row.title or document.title
        # Added fields go by name, since PostgreSQL does not keep the order of a row's keys.
        metadata = document.metadata | dict(sorted(row.metadata.items()))
        document.metadata = {name: value for name, value in metadata.items() if value}
    changes = documents_to_frame(documents).select("title", "metadata", id=edited["id"])
    return frame.update(changes, on="id")


def imported(corpus_id: int) -> QuerySet[Upload]:
    return Upload.objects.filter(corpus=corpus_id).exclude(reading="")


def catalogue(corpus: Corpus) -> pl.DataFrame:
    """A row a document: id, title, characters, opening, file, and fields as `metadata:NAME`."""
    return _catalogue(
        corpus.pk, Corpus.objects.values_list("revision", flat=True).get(pk=corpus.pk)
    )


@lru_cache(maxsize=8)
def _catalogue(corpus_id: int, revision: uuid.UUID) -> pl.DataFrame:
    parts = [storage.catalogue(upload.current) for upload in imported(corpus_id)]
    frame = pl.concat([storage.CATALOGUE_SCHEMA.to_frame(), *parts], how="diagonal")
    edits = DocumentEdit.objects.filter(upload__corpus=corpus_id)
    changes = [
        {"id": number, "title": title or None} | {FIELD_PREFIX + k: v for k, v in metadata.items()}
        for number, title, metadata in edits.values_list("document", "title", "metadata")
    ]
    if changes:
        names = sorted({name for change in changes for name in change})
        schema = dict.fromkeys(names, pl.String) | {"id": pl.Int64}
        overlay = pl.DataFrame(changes, schema)
        frame = pl.concat([frame, overlay.clear()], how="diagonal").update(overlay, on="id")
        removed = list(edits.filter(removed=True).values_list("document", flat=True))
        frame = frame.filter(~pl.col("id").is_in(removed))
    frame = frame.with_columns(pl.selectors.starts_with(FIELD_PREFIX).replace("", None))
    unused = [column(name) for name in fields(frame) if frame[column(name)].count() == 0]
    return frame.drop(unused)


def column(field: str) -> str:
    return FIELD_PREFIX + field


def fields(frame: pl.DataFrame) -> list[str]:
    return [c.removeprefix(FIELD_PREFIX) for c in frame.columns if c.startswith(FIELD_PREFIX)]


def having(frame: pl.DataFrame, where: Where) -> pl.DataFrame:
    for field, values in where.items():
        if field not in fields(frame):
            return frame.clear()
        frame = frame.filter(pl.col(column(field)).is_in(list(values)))
    return frame


def field_values(corpora: Iterable[Corpus]) -> dict[str, list[tuple[str, int]]]:
    """The values of each field that has few enough to choose from, commonest first."""
    frame = pl.concat(
        [storage.CATALOGUE_SCHEMA.to_frame(), *map(catalogue, corpora)], how="diagonal"
    )
    values = {}
    for field in fields(frame):
        cells = frame[column(field)].drop_nulls().rename("value")
        if cells.n_unique() <= MAX_LISTED_VALUES:
            counts = cells.to_frame().group_by("value", maintain_order=True).len()
            values[field] = counts.sort("len", descending=True, maintain_order=True).rows()
    return values


def edit(corpus: Corpus, changes: Mapping[int, Mapping[str, str]]) -> None:
    """Sets cells of the catalogue, given by document id and column. Follow it with `revise`."""
    with transaction.atomic():
        rows = _edits(corpus, changes)
        for row in rows:
            cells = dict(changes[row.document])
            row.title = cells.pop("title", row.title)
            row.metadata |= {name.removeprefix(FIELD_PREFIX): cells[name] for name in cells}
        _save(rows)


def remove(corpus: Corpus, ids: Collection[int]) -> None:
    """Leaves documents out of the corpus. Their text is kept, and `restore` brings them back."""
    with transaction.atomic():
        rows = _edits(corpus, ids)
        for row in rows:
            row.removed = True
        _save(rows)
        revise(corpus)


def removed(corpus: Corpus) -> QuerySet[DocumentEdit]:
    return DocumentEdit.objects.filter(upload__corpus=corpus, removed=True)


def restore(corpus: Corpus) -> None:
    with transaction.atomic():
        removed(corpus).update(removed=False)
        revise(corpus)


def merge_edits(corpus: Corpus, surviving_ids: Mapping[int, int]) -> None:
    """Moves the edits of each key to the id that it maps to, whose own edits take precedence."""
    with transaction.atomic():
        targets = {row.document: row for row in _edits(corpus, set(surviving_ids.values()))}
        for source in _edits(corpus, surviving_ids):
            target = targets[surviving_ids[source.document]]
            target.title = target.title or source.title
            target.metadata = source.metadata | target.metadata
            target.removed |= source.removed
            source.delete()
        _save(list(targets.values()))


def _edits(corpus: Corpus, ids: Collection[int]) -> list[DocumentEdit]:
    _lock(corpus)
    uploads = set(corpus.uploads.values_list("pk", flat=True))
    existing = DocumentEdit.objects.in_bulk(list(ids), field_name="document")
    return [
        existing.get(number) or DocumentEdit(upload_id=number // IDS_PER_UPLOAD, document=number)
        for number in ids
        if number // IDS_PER_UPLOAD in uploads
    ]


def _save(rows: list[DocumentEdit]) -> None:
    DocumentEdit.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["document"],
        update_fields=["title", "metadata", "removed"],
    )


def _lock(corpus: Corpus) -> None:
    list(Corpus.objects.select_for_update().filter(pk=corpus.pk))


def revise(corpus: Corpus) -> None:
    """Records that the documents have changed, and counts them again."""
    with transaction.atomic():
        _lock(corpus)
        gone = list(removed(corpus).values_list("document", flat=True))
        sizes = [storage.sizes(upload.current, without=gone) for upload in imported(corpus.pk)]
        corpus.revision = uuid.uuid4()
        corpus.document_count = sum(len(size) for size in sizes)
        corpus.character_count = sum(int(size.sum()) for size in sizes)
        corpus.save(update_fields=["revision", "document_count", "character_count"])
