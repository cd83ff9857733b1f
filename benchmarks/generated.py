"""Large texts drawn from a run's model: `python -m benchmarks.generated RUN CHARACTERS FOLDER`.

As in a shelf of histories, every stretch of 5 million characters brings words of its own.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from analysis import Run
from analysis.results import NOT_A_WORD

STRETCH = 5_000_000
NEW_WORDS, NEW_SHARE = 20_000, 0.1
TOKENS_A_FILE = 20_000
PUNCTUATION = {"，": 0.7, "。": 0.28, "。\n": 0.02}


def generate(run: Run, characters: int, folder: Path) -> None:
    chance = np.random.default_rng(0)
    units = run.dictionary.filter(pl.col("length") == 1)["word"].to_list()
    stops = float(np.mean(run.tokens.words == NOT_A_WORD))
    zipf = 1 / np.arange(10, NEW_WORDS + 10)
    shares = np.concatenate(
        [
            run.dictionary["probability"].to_numpy() * (1 - stops) * (1 - NEW_SHARE),
            np.array(list(PUNCTUATION.values())) * stops,
            zipf / zipf.sum() * (1 - stops) * NEW_SHARE,
        ]
    )
    folder.mkdir()
    for stretch in range(0, characters, STRETCH):
        sizes = chance.integers(2, 5, NEW_WORDS)
        spellings = chance.choice(units, (NEW_WORDS, 4)).tolist()
        new = ["".join(word[:size]) for word, size in zip(spellings, sizes, strict=True)]
        words = np.array([*run.dictionary["word"], *PUNCTUATION, *new], dtype=object)
        written = stretch
        while written < min(stretch + STRETCH, characters):
            text = "".join(chance.choice(words, TOKENS_A_FILE, p=shares / shares.sum()))
            (folder / f"{written}.txt").write_text(text, "utf-8")
            written += len(text)


if __name__ == "__main__":
    generate(Run.open(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
