"""Association rules: where one word is, or two are, another tends to be."""

import numpy as np
import polars as pl
from scipy import sparse

from analysis.context.settings import MIN_BASKETS, MIN_CONFIDENCE, check_range
from analysis.context.themes.baskets import Baskets, check_enough
from analysis.context.themes.sets import company, holders, members_of
from analysis.context.themes.tables import with_words
from analysis.results import Run

_PREMISES_AT_ONCE = 5_000


def find_rules(
    run: Run, baskets: Baskets, min_count: int = MIN_BASKETS, min_confidence: float = MIN_CONFIDENCE
) -> pl.DataFrame:
    """Rules with a lift above 1, those seen in the most baskets first.

    `ids` and `words` list the premise and then the conclusion. A rule with a premise of two words
    is kept only if it is more confident than with either alone.
    """
    check_range("min-count", min_count)
    check_range("min-confidence", min_confidence)
    check_enough(baskets, min_count)
    items, total = baskets.split_large()
    frequencies = items.sum(axis=0)
    together = company(items, items, min_count)
    premises = [np.flatnonzero(frequencies >= min_count)[:, None]]
    premises.append(np.column_stack(sparse.triu(together, 1).tocsr().nonzero()))

    tables = []
    for sets in premises:
        for some in np.split(sets, range(_PREMISES_AT_ONCE, len(sets), _PREMISES_AT_ONCE)):
            members, counts, confidence = _candidates(items, some, min_count)
            lift = confidence * total / frequencies[members[:, -1]]
            kept = (confidence >= min_confidence) & (lift > 1)
            if sets.shape[1] > 1 and len(members):
                for alone in members[:, :-1].T:
                    kept &= confidence > together[alone, members[:, -1]] / frequencies[alone]
            if total > baskets.total:  # The figures are those of whole baskets.
                members = members[kept]
                counts = baskets.count_supporting(members)
                confidence = counts / baskets.count_supporting(members[:, :-1])
                lift = confidence * baskets.total / baskets.count_supporting(members[:, -1:])
                kept = (confidence >= min_confidence) & (lift > 1)
            columns = {
                "ids": pl.Series(baskets.words[members[kept]]).cast(pl.List(pl.Int64)),
                "count": counts[kept].astype(np.int64),
                "support": counts[kept] / baskets.total,
                "confidence": confidence[kept],
                "lift": lift[kept],
            }
            tables.append(pl.DataFrame(columns))
    rules = pl.concat(tables).sort("count", "confidence", descending=True, maintain_order=True)
    return with_words(baskets.mentions.items, rules)


def _candidates(
    items: sparse.csr_array, premises: np.ndarray, min_count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each premise with each item that often comes with it; how often; and in what share."""
    held = holders(items, members_of(premises.tolist(), items.shape[1]))
    cells = company(held, items, min_count).tocoo()
    rows, conclusions, counts = cells.row, cells.col, cells.data
    new = (premises[rows] != conclusions[:, None]).all(axis=1)
    members = np.column_stack([premises[rows], conclusions])
    return members[new], counts[new], (counts / held.count_nonzero(axis=0)[rows])[new]
