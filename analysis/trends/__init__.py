"""Dated texts without words (Song, Shu, Zhou, Wallach and Crandall 2012): grams, bursts, phrases.

>>> index = trends.index(analysis.read("diary.csv"))
>>> trends.connect(index, "万为开")[0].text
>>> trends.bursts(index).head()
"""

from analysis.trends.bursting import around, bursts, stories
from analysis.trends.connector import Phrase, chain, connect, phrase_table
from analysis.trends.following import (
    between,
    in_bins,
    occurrences,
    passages,
    select_passages,
    series,
)
from analysis.trends.grams import GramIndex
from analysis.trends.indexing import index
from analysis.trends.warming import warm_up

__all__ = [
    "GramIndex",
    "Phrase",
    "around",
    "between",
    "bursts",
    "chain",
    "connect",
    "in_bins",
    "index",
    "occurrences",
    "passages",
    "phrase_table",
    "select_passages",
    "series",
    "stories",
    "warm_up",
]
