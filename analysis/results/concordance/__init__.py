"""Searching a run: for any string, for one word, or for several together."""

from analysis.results.concordance.hits import COLUMNS, CONTEXT, ORDERS, Hits
from analysis.results.concordance.joint import together
from analysis.results.concordance.many import search_many
from analysis.results.concordance.strings import WILDCARDS, search
from analysis.results.concordance.words import occurrences_of, token_hits, tokens_of

__all__ = [
    "COLUMNS",
    "CONTEXT",
    "ORDERS",
    "WILDCARDS",
    "Hits",
    "occurrences_of",
    "search",
    "search_many",
    "together",
    "token_hits",
    "tokens_of",
]
