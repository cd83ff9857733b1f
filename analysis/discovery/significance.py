"""How much each word matters to the fit (the paper's ψ, eq. 5), and how much is enough."""

import math
from statistics import NormalDist

import numpy as np

from analysis.discovery.em import Lattices
from analysis.kernels import kernel

_LEVEL = 0.05


def significance(lattices: Lattices, probabilities: np.ndarray) -> np.ndarray:
    """ψ = −Σ log(1 − r) over a word's edges; exact where it occurs at most once in a run."""
    return lattices.sum_by_word(
        lambda lattice: _losses(lattice.lengths, lattice.posterior(probabilities).edges)
    )


def selection_threshold(criterion: str, candidates: int, units: int) -> float:
    """The ψ that a word must exceed to enter the dictionary."""
    return {
        "chi2": _chi2_threshold(_LEVEL / max(candidates, 1)),
        "aic": 1.0,
        "bic": math.log(units) / 2,
    }[criterion]


def tentative_threshold() -> float:
    """The ψ that would be significant if the word were the only one tested."""
    return _chi2_threshold(_LEVEL)


def _chi2_threshold(level: float) -> float:
    # 2ψ follows χ² with one degree of freedom, which is the square of a standard normal.
    return NormalDist().inv_cdf(level / 2) ** 2 / 2


@kernel
def _losses(lengths: np.ndarray, posteriors: np.ndarray) -> np.ndarray:
    """−log(1 − r) for each edge longer than one unit.

    Where r is close to 1, subtraction would leave only rounding error. There 1 − r is the sum of
    the rival edges over the same first unit.
    """
    dominant = 0.9
    rivals = np.zeros(len(lengths))
    losses = np.zeros(len(lengths))
    position = -1
    for edge, length in enumerate(lengths):
        position += length == 1
        if posteriors[edge] <= dominant:
            for covered in range(position, position + length):
                rivals[covered] += posteriors[edge]
    position = -1
    for edge, length in enumerate(lengths):
        position += length == 1
        if length > 1:
            without = rivals[position] if posteriors[edge] > dominant else 1 - posteriors[edge]
            losses[edge] = -np.log(max(without, 1e-300))
    return losses
