"""How much memory a run will take, so that one that cannot fit is refused before it starts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import psutil

from analysis.corpus import Document
from analysis.discovery.candidates import MAX_CANDIDATES
from analysis.discovery.settings import Settings
from analysis.kernels import thread_count
from analysis.messages import InputError
from analysis.results.unbroken_spans import MIN_LONG_UNITS, UnbrokenSpans, measure_spans

# Fitted to the peak resident memory of runs on 0.9 to 100 million characters, on two threads.
PROGRAM_BYTES = 320_000_000
BYTES_PER_CHARACTER = {"terms": 25, "words": 52}
BYTES_PER_DOCUMENT = 850
BYTES_PER_CANDIDATE = 150
FITTED_THREADS = 2
# Each further thread has its own sums over the candidates.
BYTES_PER_CANDIDATE_AND_THREAD = 16
# A thread works on a whole span at once, with several arrays over the edges of its lattice.
BYTES_PER_ACTIVE_UNIT = {"terms": 39, "words": 113}
# What the allocator retains of those arrays, for each unit of a long span.
BYTES_PER_LONG_SPAN_UNIT = 7

NO_SPANS = UnbrokenSpans()


def estimate(
    characters: int,
    documents: int,
    settings: Settings,
    spans: UnbrokenSpans = NO_SPANS,
    threads: int = FITTED_THREADS,
) -> int:
    """The peak bytes of a run on `threads` threads. Without `spans`, the text is punctuated."""
    candidates = min(_estimate_candidates(characters, settings, spans), MAX_CANDIDATES)
    long_units = sum(spans.long_lengths)
    shard_count = len(spans.long_lengths) + (characters - long_units) // MIN_LONG_UNITS
    extra_threads = max(min(threads, shard_count) - FITTED_THREADS, 0)
    return int(
        PROGRAM_BYTES
        + characters * BYTES_PER_CHARACTER[settings.grain]
        + documents * BYTES_PER_DOCUMENT
        + candidates * (BYTES_PER_CANDIDATE + extra_threads * BYTES_PER_CANDIDATE_AND_THREAD)
        + sum(spans.long_lengths[:threads]) * BYTES_PER_ACTIVE_UNIT[settings.grain]
        + long_units * BYTES_PER_LONG_SPAN_UNIT
    )


def estimate_upper_bound(characters: int, documents: int, settings: Settings, threads: int) -> int:
    """The largest `estimate` for any spans: all of the text at once, on every thread."""
    long_lengths = (characters, *[0] * (threads - 1))
    return max(
        estimate(characters, documents, settings, UnbrokenSpans(unit_count, long_lengths), threads)
        for unit_count in (0, characters)
    )


def _estimate_candidates(characters: int, settings: Settings, spans: UnbrokenSpans) -> float:
    """No candidate crosses punctuation, so unpunctuated text has more of them."""
    # The words grain takes every repeated string, whatever `settings.min_count` is.
    min_count = 2 if settings.grain == "words" else settings.min_count_for(characters)
    punctuated = characters - spans.unit_count
    if min_count > 1:
        return (0.16 * punctuated + 0.29 * spans.unit_count) * (2 / min_count) ** 1.5
    per_character = 0.16
    if settings.units == "characters":
        per_character = 0.25 * (min(settings.max_length, 10) - 1)
    return punctuated * per_character + spans.unit_count * 0.8 * (settings.max_length - 1)


def check(documents: Iterable[Document], settings: Settings, threads: int | None = None) -> None:
    """Raises InputError, which names the least change that would let the run fit."""
    texts = [document.text for document in documents]
    characters, limit, workers = sum(map(len, texts)), memory_limit(), thread_count(threads)
    if estimate_upper_bound(characters, len(texts), settings, workers) <= limit:
        return  # Measuring the spans would take a pass over the whole text.
    spans = measure_spans(texts, settings.units)

    def fits(other: Settings, other_spans: UnbrokenSpans = spans) -> bool:
        return estimate(characters, len(texts), other, other_spans, workers) <= limit

    if fits(settings):
        return
    needed = estimate(characters, len(texts), settings, spans, workers)
    amounts = {"needed": round(needed / 1e9, 1), "limit": round(limit / 1e9, 1)}
    if fits(settings, spans._replace(long_lengths=())):
        raise InputError(
            "This run would need about {needed} GB of memory, and there are {limit} GB. The text"
            " goes on for {length:,} units without punctuation or a line break. Split it into"
            " lines of at most {max_length:,}.",
            length=spans.long_lengths[0],
            max_length=MIN_LONG_UNITS // 10_000 * 10_000,
            **amounts,
        )
    present = settings.min_count_for(characters)
    for min_count in range(present + 1, 2 * present + 10):
        if fits(replace(settings, min_count=min_count)):
            raise InputError(
                "This run would need about {needed} GB of memory, and there are {limit} GB."
                " Raise min-count to {min_count}.",
                min_count=min_count,
                **amounts,
            )
    if fits(replace(settings, grain="terms")):
        raise InputError(
            "This run would need about {needed} GB of memory, and there are {limit} GB."
            " Set the grain to terms, which needs less.",
            **amounts,
        )
    share = max(limit - PROGRAM_BYTES, 0) / (needed - PROGRAM_BYTES)
    raise InputError(
        "This run would need about {needed} GB of memory, and there are {limit} GB. Choose"
        " documents with at most {most:,} of these {characters:,} characters.",
        most=int(characters * share * 0.09) * 10,
        characters=characters,
        **amounts,
    )


def memory_limit() -> int:
    """The computer's memory, or less in a container or a service with a limit."""
    return min([psutil.virtual_memory().total, *group_limits(Path("/"))])


def group_limits(root: Path) -> Iterator[int]:
    """Those of this process's Linux control groups and their ancestors, in versions 1 and 2."""
    membership, mount = root / "proc/self/cgroup", root / "sys/fs/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        for level in (group, *group.parents):
            file = mount / controllers / level
            file /= "memory.limit_in_bytes" if controllers else "memory.max"
            if file.exists() and (limit := file.read_text().strip()).isdigit():
                yield int(limit)
