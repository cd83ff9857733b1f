"""Word vectors, and maps on which words that are used alike lie together."""

from analysis.context.maps.embedding import Embedding, embed
from analysis.context.maps.groups import keenest_groups, top_words_of_groups
from analysis.context.maps.layout import WordMap, word_map

__all__ = ["Embedding", "WordMap", "embed", "keenest_groups", "top_words_of_groups", "word_map"]
