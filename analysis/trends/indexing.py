"""From documents to their index."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import polars as pl

from analysis.corpus import Corpus, Document, Variants
from analysis.corpus.codes import to_codes
from analysis.corpus.dates import timeline_of
from analysis.discovery.units import UNKNOWN, Alphabet
from analysis.kernels import in_parallel, kernel, thread_count
from analysis.messages import InputError, Progress, no_progress
from analysis.trends.grams import GramIndex
from analysis.trends.search import GRAM

MAX_CHARACTERS = 1_000_000_000
_KEY_BITS = 63
_BATCH = 2048
_PART = 1 << 21

Documents = Sequence[Document] | pl.DataFrame


def index(
    corpus: Corpus | Documents,
    *,
    text_column: str = "text",
    units: str | None = None,
    variants: Variants | None = None,
    progress: Progress = no_progress,
    **dating: Any,
) -> GramIndex:
    """Indexes the main text of the documents; `dating` goes to `timeline_of`.

    A table has a row for each, with its text in `text_column` and any fields.
    `units` are "characters", or "words" for a text with spaces; by default the text decides.
    """
    documents = corpus.documents if isinstance(corpus, Corpus) else corpus
    variants = Variants.default() if variants is None else variants
    progress("Reading dates", 0.0)
    fields = documents
    if isinstance(documents, pl.DataFrame):
        fields, documents = documents.drop(text_column), documents.select(text=text_column)
    timeline = timeline_of(fields, **dating)
    in_order = np.argsort(timeline.bins, kind="stable")[np.count_nonzero(timeline.bins < 0) :]
    progress("Counting trigrams", 0.3)
    codes, sizes, alphabet, ids, offsets = _encoded(_parts(documents, in_order), units, variants)
    document_starts = np.cumsum(sizes) - sizes
    bin_starts, bin_sizes = compute_bins(
        timeline.bins[in_order], document_starts, int(sizes.sum()), offsets
    )
    return GramIndex(
        codes=codes,
        ids=ids,
        offsets=offsets,
        order=_sorted_by_gram(ids, len(alphabet)),
        documents=in_order.astype(np.int32),
        document_starts=document_starts,
        bin_starts=bin_starts,
        sizes=bin_sizes,
        ticks=timeline.ticks,
        labels=timeline.labels,
        unit=timeline.unit,
        source=timeline.source,
        units=alphabet.units,
        spellings=alphabet.spellings(),
        variants=variants,
        notices=timeline.notices,
        names=timeline.names,
    )


def compute_bins(
    document_bins: np.ndarray, document_starts: np.ndarray, text_length: int, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return `bin_starts` and `sizes` of an index. `document_bins` ascends and skips no bin."""
    first_documents = np.flatnonzero(np.diff(document_bins, prepend=-1))
    bin_offsets = np.append(document_starts[first_documents], text_length)
    line_end_counts = np.diff(first_documents, append=len(document_starts))
    bin_starts = np.searchsorted(offsets, bin_offsets.astype(np.int32)).astype(np.int32)
    return bin_starts, np.diff(bin_offsets) - line_end_counts


def _texts(documents: Documents, numbers: np.ndarray) -> list[str]:
    if isinstance(documents, pl.DataFrame):
        return documents["text"].gather(numbers).fill_null("").to_list()
    return [documents[number].text for number in numbers.tolist()]


def _parts(documents: Documents, numbers: np.ndarray) -> Iterator[tuple[str, list[int]]]:
    """Those documents, each with a line end, joined into a few long texts; and their lengths."""
    batches: list[str] = []
    lengths: list[int] = []
    total = 0
    # A million short texts lie all over the memory, and a batch of them stays in the cache.
    for start in range(0, len(numbers), _BATCH):
        texts = _texts(documents, numbers[start : start + _BATCH])
        lengths += map(len, texts)
        batches.append("\n".join([*texts, ""]))
        if (total := total + len(batches[-1])) > MAX_CHARACTERS:
            raise InputError(
                "Trends can follow at most {limit:,} characters.", limit=MAX_CHARACTERS
            )
        if sum(map(len, batches)) > _PART:
            yield "".join(batches), lengths
            batches, lengths = [], []
    # The line ends at the close let a gram be read at any unit.
    yield "".join([*batches, "\n" * GRAM]), lengths


def _encoded(
    parts: Iterator[tuple[str, list[int]]], units: str | None, variants: Variants
) -> tuple[np.ndarray, np.ndarray, Alphabet, np.ndarray, np.ndarray]:
    """Codes, sizes of documents, and atoms. One part is encoded while the next is gathered."""

    def encode(codes: np.ndarray, before: int) -> tuple[np.ndarray, np.ndarray]:
        ids, starts, _ = alphabet.encode(variants.fold_codes(codes))
        return ids[:-1], starts[:-1] + before

    codes: list[np.ndarray] = []
    sizes, pending = [], []
    with ThreadPoolExecutor(1) as encoder:
        for text, lengths in parts:
            before = sum(map(len, codes))
            codes.append(to_codes(text))
            sizes.append(np.array(lengths, np.int64) + 1)
            if not before:
                alphabet = Alphabet(units or _units_of(codes[0]))
            pending.append(encoder.submit(encode, codes[-1], before))
        whole = np.concatenate(codes)
        ids, offsets = zip(*(part.result() for part in pending), strict=True)
    return whole, np.concatenate(sizes), alphabet, np.concatenate(ids), np.concatenate(offsets)


def _units_of(codes: np.ndarray) -> str:
    sample = codes[:: len(codes) // 20_000 + 1].copy()
    characters = np.count_nonzero(Alphabet("characters").encode(sample).ids >= UNKNOWN)
    return "characters" if characters > 0.02 * len(sample) else "words"


def _sorted_by_gram(ids: np.ndarray, alphabet_size: int) -> np.ndarray:
    """The positions of all units, by the trigram that starts there and then by time.

    Each first unit has a bucket of keys that hold the two other units and the position.
    """
    unit_bits, position_bits = alphabet_size.bit_length(), len(ids).bit_length()
    if 2 * unit_bits + position_bits > _KEY_BITS:
        positions = np.flatnonzero(ids >= UNKNOWN).astype(np.int32)
        return positions[np.lexsort([ids[positions + i] for i in reversed(range(GRAM))])]
    keys = np.empty(len(ids), np.int64)
    bounds = _fill_buckets(keys, ids, alphabet_size, unit_bits, position_bits)

    def sort(buckets: np.ndarray) -> None:
        for low, high in zip(bounds[buckets].tolist(), bounds[buckets + 1].tolist(), strict=True):
            keys[low:high].sort()

    threads, crowded = thread_count(None), np.flatnonzero(np.diff(bounds) > 1)
    in_parallel(sort, [crowded[i::threads] for i in range(threads)], threads)
    positions = keys[: bounds[-1]].astype(np.int32)
    positions &= (1 << position_bits) - 1
    return positions


@kernel
def _fill_buckets(
    keys: np.ndarray, ids: np.ndarray, alphabet_size: int, unit_bits: int, position_bits: int
) -> np.ndarray:
    bounds = np.zeros(alphabet_size + 1, np.int64)
    for unit in ids:
        bounds[unit + 1] += unit >= UNKNOWN
    bounds = np.cumsum(bounds)
    slots = bounds.copy()
    for position, unit in enumerate(ids):
        if unit >= UNKNOWN:
            rest = np.int64(ids[position + 1]) << unit_bits | ids[position + 2]
            keys[slots[unit]] = rest << position_bits | position
            slots[unit] += 1
    return bounds
