"""The one distance that decides close calls.

Trees and scans add squares in orders of their own, and so disagree in the last bit.
"""

from collections.abc import Callable

import numpy as np

from lecturelib._chunks import chunks

# A tree compares squares, and √3 · √3 < 3 in floating point: ask it for a little more than a ball.
WIDENING = 1 + 1e-9


def lengths(differences: np.ndarray) -> np.ndarray:
    """The Euclidean length of each vector along the last axis."""
    return np.linalg.norm(differences, axis=-1)


def settle_rim(
    distances: np.ndarray, radius: float, differences: Callable[[np.ndarray], np.ndarray], d: int
) -> np.ndarray:
    """Correct the distances that are too near `radius` to call, and mark those within it.

    ``differences(pairs)`` gives a vector of `d` coordinates for each of those pairs.
    """
    inside = distances <= radius / WIDENING
    unsure = np.flatnonzero(~inside)
    rim = unsure[distances[unsure] <= radius * WIDENING]
    for chunk in chunks(len(rim), d):
        distances[rim[chunk]] = lengths(differences(rim[chunk]))
    inside[rim] = distances[rim] <= radius
    return inside
