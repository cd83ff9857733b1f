"""From documents and lists to a run."""

import hashlib
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from analysis import __version__
from analysis.corpus import Corpus, Document, Variants, documents_to_frame
from analysis.corpus.codes import to_codes
from analysis.discovery import stages
from analysis.discovery.corrections import Correction, group_corrections, locate
from analysis.discovery.findings import Discovery
from analysis.discovery.groundwork import build_no_units_error
from analysis.discovery.priors import Knowledge, listed
from analysis.discovery.settings import Settings
from analysis.discovery.terms import discover_terms
from analysis.discovery.units import contains_unit
from analysis.discovery.words.grain import discover_words
from analysis.kernels import thread_count
from analysis.messages import InputError, Message, Progress, no_progress
from analysis.results import footprint
from analysis.results.printed import printed_forms
from analysis.results.run import Run, joined, layer_of

MAX_CHARACTERS = 1_000_000_000
_GRAINS = {"terms": discover_terms, "words": discover_words}


def discover(
    corpus: Corpus | Iterable[Document],
    *,
    known: Iterable[str] = (),
    forbidden: Iterable[str] = (),
    training: Iterable[Sequence[str]] = (),
    corrections: Iterable[Correction] = (),
    variants: Variants | None = None,
    threads: int | None = None,
    progress: Progress = no_progress,
    **options: Any,
) -> Run:
    """Finds the words of a corpus and segments it. `options` are the fields of `Settings`.

    `training` is segmented text, as lists of tokens. `variants` defaults to the shipped table.
    """
    settings, threads = Settings(**options), thread_count(threads)
    variants = Variants.default() if variants is None else variants
    known, forbidden, training = _entries(known), _entries(forbidden), list(training)
    corrections = [Correction(text, int(at), bool(cut)) for text, at, cut in corrections]

    progress(stages.READING, 0.0)
    documents = layer_of(corpus, settings)
    characters = sum(len(document.text) for document in documents)
    _check_size(characters, settings)
    footprint.check(documents, settings, threads)
    settings = replace(settings, min_count=settings.min_count_for(characters))
    codes = to_codes(joined(documents))
    places, astray = locate(corrections, codes)
    folded = variants.fold_codes(codes)
    del codes  # Making it again takes no time, while the model needs all the memory there is.
    knowledge = Knowledge.about(folded, variants, known, forbidden, training, places)

    found = _GRAINS[settings.grain](folded, settings, knowledge, threads, progress)
    found = found.corrected(places, folded, settings.units)
    del folded
    codes = to_codes(joined(documents))
    dictionary = _dictionary_table(found, codes)
    summary = {
        "documents": len(documents),
        "characters": characters,
        "candidates": found.candidates,
        "words": dictionary["rank"].count(),
        "tentative": int(dictionary["tentative"].sum()),
        "tokens": len(found.segmentation.tokens.words),
    }
    no_words = Message(
        "No string of two or more units recurs often enough to be told from chance. "
        "Add more text, or lower min-count."
    )
    unmatched = Message(
        "Corrections that match no paragraph of the text ({count}): {entries}",
        listed(text[max(at - 5, 0) : at] + "|" + text[at : at + 5] for text, at, _ in astray),
    )
    notices = found.notices + [unmatched] * bool(astray) + [no_words] * (not summary["words"])
    priors = {"known": known, "forbidden": forbidden, "training": list(map("\t".join, training))}
    return Run(
        settings=settings,
        summary=summary,
        notices=notices,
        version=__version__,
        priors=pl.DataFrame(
            [pl.Series(name, entries, pl.String).implode() for name, entries in priors.items()]
        ).with_columns(variants=pl.lit(variants.to_text())),
        documents=_document_table(documents),
        dictionary=dictionary,
        codes=codes,
        tokens=found.segmentation.tokens,
        boundaries=found.segmentation.boundaries,
        correction_table=_build_correction_table(corrections),
        model=found.model,
    )


def check_documents(documents: pl.DataFrame, settings: Settings) -> None:
    """Raises InputError, as `discover` would, if the stored `documents` have nothing to model."""
    notes = documents["notes"].explode(empty_as_null=False).struct.field("text")
    texts = pl.concat(
        {"text": [documents["text"]], "commentary": [notes], "both": [documents["text"], notes]}[
            settings.layer
        ]
    )
    _check_size(int(texts.str.len_chars().cast(pl.Int64).sum()), settings)
    if not any(contains_unit(text, settings.units) for text in texts):
        raise build_no_units_error(settings.units)


def warm_up() -> None:
    """Compiles the kernels, or loads them if an earlier process has."""
    text = "天下為公，選賢與能。" * 3
    # Windows cannot remove a file that is still mapped.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        discover([Document("", text)], known=["天下"]).save(folder)
        run = Run.open(folder)
        run.cut(0, len(text), 0.5)
        str(run.segment(text))
    examples: dict[str, Any] = {"training": [["選", "賢"]], "corrections": [(text, 2, False)]}
    discover([Document("", text)], grain="words", known=["天下"], **examples).segment(text)


def _entries(words: Iterable[str]) -> list[str]:
    words = [words] if isinstance(words, str) else words
    return list(dict.fromkeys(filter(None, map(str.strip, words))))


def _check_size(characters: int, settings: Settings) -> None:
    if characters == 0 and settings.layer == "commentary":
        raise InputError("There is nothing to model: these texts have no commentary.")
    if characters > MAX_CHARACTERS:
        raise InputError(
            "A run takes at most {limit:,} characters, and these texts have {characters:,}.",
            limit=MAX_CHARACTERS,
            characters=characters,
        )


def _build_correction_table(corrections: list[Correction]) -> pl.DataFrame | None:
    """A row for each paragraph, with lists in the columns `offset` and `boundary`."""
    groups = group_corrections(corrections)
    return pl.DataFrame(groups, Correction._fields, orient="row") if groups else None


def _document_table(documents: list[Document]) -> pl.DataFrame:
    sizes = np.array([len(document.text) for document in documents])
    ends = np.cumsum(sizes + 1) - 1
    hashes = [hashlib.sha256(document.text.encode()).hexdigest() for document in documents]
    return documents_to_frame(documents, with_text=False).with_columns(
        start=ends - sizes, end=ends, sha256=pl.Series(hashes)
    )


def _dictionary_table(found: Discovery, codes: np.ndarray) -> pl.DataFrame:
    dictionary, tokens = found.dictionary, found.segmentation.tokens
    counts = tokens.counts(len(dictionary.keys))
    table = pl.DataFrame(
        {
            "word": printed_forms(codes, tokens, dictionary),
            "key": dictionary.keys,
            "length": dictionary.lengths.astype(np.int32),
            "count": counts,
            "occurrences": dictionary.occurrences,
            "probability": dictionary.probabilities,
            "significance": dictionary.significance.round(4),
            "tentative": (dictionary.probabilities == 0) & (counts == 0),
            "known": dictionary.known,
            "forbidden": dictionary.forbidden,
        }
    )
    ranked = (pl.col("length") > 1) & (pl.col("occurrences") > 0) & ~pl.col("tentative")
    return table.with_row_index("id").with_columns(rank=pl.when(ranked).then(ranked.cum_sum()))
