"""Compiles the kernels ahead of a page that would have to wait for them."""

from analysis.corpus import Document
from analysis.trends.connector import connect
from analysis.trends.following import occurrences
from analysis.trends.indexing import index


def warm_up() -> None:
    days = [
        Document("", "天地玄黃，" * 9 + "天地玄", {"date": "1"}),
        Document("", "宇", {"date": "2"}),
    ]
    sample = index(days)
    connect(sample, "天地玄")
    occurrences(sample, "，")  # Punctuation is not indexed, so this compiles the scan.
