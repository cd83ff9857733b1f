"""Classes of units that keep like company, so that a few examples speak for many units."""

import warnings

import numpy as np

from analysis.discovery.units import UNKNOWN

_CLASS_COUNTS = (12, 40)
_DIMENSIONS = 24


def unit_classes(ids: np.ndarray, size: int) -> np.ndarray:
    """Coarse and fine, a row each: k-means on the reduced PPMI of each unit's neighbours."""
    # These take a second to import, which only a run with a training text should pay.
    from scipy import sparse
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    pairs = sparse.csr_array((np.ones(len(ids) - 1), (ids[:-1], ids[1:])), (size, size))
    company = sparse.hstack([pairs, pairs.T]).tocoo()
    counts, contexts = company.sum(axis=1), company.sum(axis=0) ** 0.75
    expected = counts[company.row] * contexts[company.col] / contexts.sum()
    company.data = np.log(company.data / expected).clip(min=0) * np.log1p(company.data)

    classes = np.tile(np.arange(size).clip(max=UNKNOWN), (len(_CLASS_COUNTS), 1))
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # A tiny text has fewer classes.
        vectors, strengths, _ = randomized_svd(normalize(company), _DIMENSIONS, random_state=0)
        vectors = normalize(vectors * strengths)
        for row, count in zip(classes, _CLASS_COUNTS, strict=True):
            means = KMeans(min(count, size), n_init=1, random_state=0)
            row[UNKNOWN:] += means.fit_predict(vectors, sample_weight=np.sqrt(counts) + 1e-6)[
                UNKNOWN:
            ]
    return classes
