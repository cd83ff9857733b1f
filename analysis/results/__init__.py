"""A finished run: how it is made, stored, searched and exported."""

from analysis.discovery.corrections import Correction
from analysis.discovery.segmentation import NOT_A_WORD, Tokens
from analysis.results.discovering import discover, warm_up
from analysis.results.run import Run

__all__ = ["NOT_A_WORD", "Correction", "Run", "Tokens", "discover", "warm_up"]
