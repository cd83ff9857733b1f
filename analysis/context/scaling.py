"""Multidimensional scaling: points in a plane whose distances come close to given ones."""

import numpy as np

from analysis.kernels import kernel

_ITERATIONS = 80


def scale(distances: np.ndarray, vectors: np.ndarray | None = None) -> np.ndarray:
    """SMACOF, started from classical scaling: of the points' `vectors` if given, which is quick."""
    if vectors is None:
        centring = np.eye(len(distances)) - 1 / len(distances)
        squares, axes = np.linalg.eigh(centring @ distances**2 @ centring / -2)
        vectors = axes * np.sqrt(np.maximum(squares, 0))
    centred = vectors - vectors.mean(axis=0)
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    # Points that start together, or all on one line, would stay so.
    points += np.random.default_rng(0).normal(0, 1e-3, points.shape)
    x, y = np.ascontiguousarray(points.T, np.float32)
    distances = np.ascontiguousarray(distances, np.float32)
    for _ in range(_ITERATIONS):
        x, y = _guttman_transform(distances, x, y)
    points = np.column_stack([x, y])
    return points * np.where(points[0] > 0, -1, 1)  # The first point is in the lower left.


@kernel
def _guttman_transform(
    distances: np.ndarray, x: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Moves each point to the mean of where the others would have it. Stress never rises."""
    new_x, new_y = np.zeros_like(x), np.zeros_like(y)
    for other in range(len(x)):
        wanted, other_x, other_y = distances[other], x[other], y[other]
        for point in range(len(x)):
            dx, dy = x[point] - other_x, y[point] - other_y
            ratio = wanted[point] / np.sqrt(dx * dx + dy * dy + np.float32(1e-12))
            new_x[point] += ratio * dx
            new_y[point] += ratio * dy
    return new_x / np.float32(len(x)), new_y / np.float32(len(x))
