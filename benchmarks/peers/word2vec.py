"""gensim's Word2Vec in 200 dimensions, otherwise as it comes, on the tokens of a run."""

import sys
from pathlib import Path

from gensim.models import Word2Vec

if __name__ == "__main__":
    with Path(sys.argv[1], "segmented.txt").open(encoding="utf-8") as lines:
        Word2Vec([line.split() for line in lines], vector_size=200)
