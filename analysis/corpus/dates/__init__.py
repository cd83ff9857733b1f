"""When documents were written: dates as people spell them, and the bins of time they fall in."""

from analysis.corpus.dates.binning import UNITS, Timeline, labels_of, span_of, timeline_of
from analysis.corpus.dates.reigns import Reigns
from analysis.corpus.dates.spelling import Date, parse_date

__all__ = [
    "UNITS",
    "Date",
    "Reigns",
    "Timeline",
    "labels_of",
    "parse_date",
    "span_of",
    "timeline_of",
]
