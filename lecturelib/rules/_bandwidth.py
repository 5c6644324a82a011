"""The bandwidth that ``h="auto"`` stands for."""

import math

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from lecturelib._settings import as_positive

# Training points about which a ball is measured.
PROBES, MEDIAN_PROBES = 128, 2000


def is_auto(h: object) -> bool:
    """Is the bandwidth left to the data? Raise unless it is "auto" or a positive number."""
    if not isinstance(h, str):
        as_positive(h, "h")
    elif h != "auto":
        raise ValueError(f"h must be 'auto' or a positive finite number; got {h!r}.")
    return isinstance(h, str)


def typical_radius(rows: np.ndarray, metric: str = "euclidean") -> float:
    """Return a radius at which three balls in four, centred on the data, hold √n other points.

    Such a ball has mass about 1/√n. For a law with a density, h → 0 and nhᵈ grows like √n, as
    consistency asks. The radius follows the scale and the intrinsic dimension of the data.
    """
    rank = min(math.isqrt(len(rows)), len(rows) - 1)
    probes = rows[np.linspace(0, len(rows) - 1, min(PROBES, len(rows)), dtype=int)]
    radii = [_radius(cdist(probe[None], rows, metric)[0], rank) for probe in probes]
    return float(np.quantile(radii, 3 / 4))


def median_neighbour_distance(tree: KDTree) -> float:
    """The median positive distance to the ⌈√N⌉-th neighbour, which is self-training's radius."""
    k = min(math.ceil(math.sqrt(tree.n)), tree.n - 1)
    sample = tree.data[tree.indices[:: math.ceil(tree.n / MEDIAN_PROBES)]]
    distances = tree.query(sample, k=[k + 1])[0]  # a row is its own nearest point
    if not distances.any():
        return typical_radius(tree.data)
    return float(np.median(distances[distances > 0]))


def _radius(distances: np.ndarray, rank: int) -> float:
    """The distance of the given rank; at an atom that heavy, a quarter of the way to the next."""
    if not distances.any():
        return 1.0
    return np.partition(distances, rank)[rank] or distances[distances > 0].min() / 4
