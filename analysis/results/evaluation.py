"""A segmentation measured against one that people made."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from analysis.corpus import Document
from analysis.corpus.codes import from_codes
from analysis.discovery.units import UNKNOWN, Alphabet
from analysis.messages import InputError
from analysis.results.discovering import discover
from analysis.results.run import Run
from analysis.results.spaced import SegmentedText

Lines = Sequence[Sequence[str]]

_BINS = 10


class Spans(NamedTuple):
    """The tokens of a text, in code points."""

    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, lines: Lines, joiner: str = "") -> "Spans":
        """In the text that has these lines, with `joiner` between their tokens."""
        sizes = np.array([len(token) for line in lines for token in line], np.int64)
        gaps = np.full(len(sizes), len(joiner))
        gaps[np.cumsum([len(line) for line in lines]) - 1] = 1
        ends = np.cumsum(sizes + gaps) - gaps
        return cls(ends - sizes, ends)

    def among(self, others: "Spans") -> np.ndarray:
        return np.isin(
            *(spans.starts.astype(np.int64) << 32 | spans.ends for spans in (self, others))
        )


@dataclass(frozen=True)
class Score:
    """A token is right if the gold text has one with the same start and end. Punctuation counts."""

    gold: int
    predicted: int
    right: int

    @classmethod
    def of(cls, gold: Spans, predicted: Spans) -> "Score":
        return cls(len(gold.starts), len(predicted.starts), int(gold.among(predicted).sum()))

    @property
    def precision(self) -> float:
        return self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.right / self.gold

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.gold + self.predicted)


@dataclass(frozen=True)
class Evaluation(Score):
    """A gold token is unseen if neither the training text nor the known words have it.

    `errors` has the columns gold, predicted and count, commonest first. `calibration` has a row for
    each tenth of probability that holds a boundary between two units: low, high, count,
    predicted (their mean probability) and observed (the share that the gold text cuts).
    """

    unseen: int
    unseen_right: int
    errors: pl.DataFrame
    calibration: pl.DataFrame
    run: Run

    @property
    def unseen_recall(self) -> float | None:
        return self.unseen_right / self.unseen if self.unseen else None

    @property
    def calibration_error(self) -> float:
        """The mean gap between predicted and observed, over all boundaries."""
        bins = self.calibration
        gaps = (bins["predicted"] - bins["observed"]).abs() * bins["count"]
        return float(gaps.sum()) / max(int(bins["count"].sum()), 1)


def evaluate(gold: Iterable[Sequence[str]], **options: Any) -> Evaluation:
    """Runs `discover` with these options on the gold lines, without their spaces."""
    lines, joiner = _cleaned(gold), Alphabet(options.get("units", "characters")).joiner
    run = discover([Document("gold", "\n".join(map(joiner.join, lines)))], **options)
    return _compared(lines, SegmentedText(run.codes, run.tokens, run.boundaries), run)


def evaluate_run(run: Run, gold: Iterable[Sequence[str]], threads: int | None = None) -> Evaluation:
    """Applies a finished run's model to the gold lines, without their spaces."""
    lines, joiner = _cleaned(gold), Alphabet(run.settings.units).joiner
    return _compared(lines, run.segment("\n".join(map(joiner.join, lines)), threads), run)


def _cleaned(gold: Iterable[Sequence[str]]) -> Lines:
    lines = [["".join(token.split()) for token in line if token.strip()] for line in gold]
    if not any(lines):
        raise InputError("There is nothing to evaluate: the segmented text has no words.")
    return list(filter(None, lines))


def _compared(lines: Lines, segmented: SegmentedText, run: Run) -> Evaluation:
    alphabet = Alphabet(run.settings.units)
    gold, predicted = Spans.of(lines, alphabet.joiner), Spans(*segmented.tokens[:2])
    right = gold.among(predicted)
    seen = set(run.variants.fold_all([*run.known, *chain.from_iterable(run.training)]))
    unseen = np.array([token not in seen for token in run.variants.fold_all([*chain(*lines)])])
    return Evaluation(
        **vars(Score.of(gold, predicted)),
        unseen=int(unseen.sum()),
        unseen_right=int(right[unseen].sum()),
        errors=_errors(from_codes(segmented.codes), gold, predicted),
        calibration=_calibration(segmented, gold, alphabet),
        run=run,
    )


def _errors(text: str, gold: Spans, predicted: Spans) -> pl.DataFrame:
    """An error is a stretch between two cuts that both make, which they cut differently inside."""
    shared = np.intersect1d(gold.starts, predicted.starts)
    readings: dict[int, tuple[list[str], list[str]]] = {}
    for side, (spans, others) in enumerate(((gold, predicted), (predicted, gold))):
        starts, ends = (column[~spans.among(others)].tolist() for column in spans)
        for stretch, start, end in zip(
            shared.searchsorted(starts, "right"), starts, ends, strict=True
        ):
            readings.setdefault(stretch, ([], []))[side].append(text[start:end].replace(" ", "_"))
    counts = Counter(tuple(map(" ".join, pair)) for pair in readings.values())
    schema = {"gold": pl.String, "predicted": pl.String, "count": pl.Int64}
    return pl.DataFrame([(*pair, n) for pair, n in counts.most_common()], schema, orient="row")


def _calibration(segmented: SegmentedText, gold: Spans, alphabet: Alphabet) -> pl.DataFrame:
    atoms = alphabet.encode(segmented.codes)
    is_unit = atoms.ids >= UNKNOWN
    offsets = atoms.starts[is_unit & np.roll(is_unit, 1)]
    probabilities = segmented.boundaries[offsets].astype(np.float64)
    tenth = np.minimum(np.floor(probabilities * _BINS), _BINS - 1)
    columns = {"predicted": probabilities, "observed": np.isin(offsets, gold.starts)}
    return (
        pl.DataFrame({"low": tenth / _BINS, "high": (tenth + 1) / _BINS, **columns})
        .group_by("low", "high")
        .agg(pl.len().alias("count"), pl.mean(*columns))
        .sort("low")
    )
