"""The experiments of the TopWORDS paper, with default settings but for its two thresholds."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from analysis import Run, discover, read
from analysis.corpus import Document, read_word_list
from benchmarks.measure import data_argument


class Score(NamedTuple):
    recall: float
    precision: float


def name_recall(run: Run, names: Path, min_count: int) -> tuple[float, int]:
    """The share of the names printed `min_count` times that are in the word table; their number."""
    text = run.text(0, len(run.codes))
    listed = {entry.word for entry in read_word_list(names) if len(entry.word) > 1}
    frequent = [name for name in listed if text.count(name) >= min_count]
    return len(set(run.words["word"]).intersection(frequent)) / len(frequent), len(frequent)


def english_words(path: Path) -> list[str]:
    """The novel's words in lower-case letters. An apostrophe parts none."""
    return re.findall("[a-z]+", re.sub("['’]", "", path.read_text("utf-8").lower()))


def rare_words(words: Sequence[str]) -> list[str]:
    return [word for word, count in Counter(words).items() if count < 3]


def simulated_words(words: Sequence[str], size: int = 100_000, seed: int = 0) -> list[str]:
    """Words drawn independently from the commonest thousand, at their own frequencies."""
    common, counts = zip(*Counter(words).most_common(1000), strict=True)
    shares = np.array(counts) / sum(counts)
    return np.random.default_rng(seed).choice(common, size, p=shares).tolist()


def boundary_score(words: Sequence[str], known: Iterable[str] = ()) -> Score:
    """How well the boundaries are found again once `words` are written as one line."""
    line = Document("", "".join(words))
    run = discover([line], units="letters", max_length=13, min_count=3, known=known)
    true = np.cumsum([len(word) for word in words])[:-1]
    found = run.tokens.starts[1:]
    right = len(np.intersect1d(true, found))
    return Score(right / len(true), right / len(found))


@click.command()
@data_argument
def main(data: Path) -> None:
    for corpus, names, max_length, min_count in [
        ("stone.zip", "stone-names.txt", 8, 3),
        ("songshi.zip", "songshi-subjects.txt", 10, 5),
    ]:
        run = discover(read(data / "corpora" / corpus), max_length=max_length, min_count=min_count)
        recall, total = name_recall(run, data / "lists" / names, min_count)
        counts = "{candidates:,} candidates, {words:,} words".format(**run.summary)
        print(f"{corpus}: {counts}, {recall:.1%} of {total:,} names")

    words = english_words(data / "corpora" / "moby-dick.txt")
    for case, score in {
        "Moby Dick": boundary_score(words),
        "Moby Dick, rare words known": boundary_score(words, rare_words(words)),
        "Simulation from 1,000 words": boundary_score(simulated_words(words)),
    }.items():
        print(f"{case}: boundary recall {score.recall:.3f}, precision {score.precision:.3f}")


if __name__ == "__main__":
    main()
