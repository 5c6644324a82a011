"""The bandwidths that ``h="auto"`` stands for. None of them looks at the labels."""

import math
import warnings

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.stats import rankdata

from lecturelib._settings import as_positive
from lecturelib.rules._search import Search, row_keys, spread_through

# Training points about which a ball is measured.
PROBES, MEDIAN_PROBES = 128, 2000
# The sides that a histogram tries, as shares of the widest column's range: four to each halving.
SIDES = 2 ** (-np.arange(200) / 4)
# A grid whose bias and noise exceed this in every column says little; a single cell scores 1.
UNINFORMATIVE = 0.6


def is_auto(h: object) -> bool:
    """Is the bandwidth left to the data? Raise unless it is "auto" or a positive number."""
    if not isinstance(h, str):
        as_positive(h, "h")
    elif h != "auto":
        raise ValueError(f"h must be 'auto' or a positive finite number; got {h!r}.")
    return isinstance(h, str)


def window_radius(rows: np.ndarray) -> float:
    """Return a radius at which three balls in four, centred on the data, hold √n other points.

    Such a ball has mass about 1/√n. For a law with a density, h → 0 and nhᵈ grows like √n, as
    consistency asks. The radius follows the scale and the intrinsic dimension of the data.
    """
    rank = min(math.isqrt(len(rows)), len(rows) - 1)
    probes = rows[np.linspace(0, len(rows) - 1, min(PROBES, len(rows)), dtype=int)]
    radii = [_radius(cdist(probe[None], rows)[0], rank) for probe in probes]
    return float(np.quantile(radii, 3 / 4))


def cell_side(rows: np.ndarray) -> float:
    """Return the side whose grid has the least bias plus noise, as in the histogram's error bound.

    The noise is cells/n. The bias is the share of each column's variance that is left inside the
    cells, in ranks so that outliers do not decide. It counts as at least 1/cells, which asks for
    √n cells even on a line.
    """
    n, ranges = len(rows), np.ptp(rows, axis=0)
    if not ranges.any():
        return 1.0
    ranks = rankdata(rows[:, ranges > 0], axis=0) - (n + 1) / 2
    ranks /= np.linalg.norm(ranks, axis=0)
    best = (math.inf, math.inf, 1.0)
    for h in ranges.max() * SIDES:
        keys = row_keys(np.floor(rows / h))
        _, cells, counts = np.unique(keys, return_inverse=True, return_counts=True)
        sums = sparse.coo_array((np.ones(n), (cells, np.arange(n)))) @ ranks
        bias, noise = 1 - (sums**2 / counts[:, None]).sum(axis=0), len(counts) / n
        if (error := max(bias.mean(), 1 / len(counts)) + noise) < best[0]:
            best = error, bias.min() + noise, h
        if noise > best[0] or np.allclose(bias, 0):  # no finer grid can do better
            break
    if best[1] > UNINFORMATIVE:
        warnings.warn(
            f"No grid of cubes can say much about {n} rows in {rows.shape[1]} columns: a few cells "
            "hold nearly all the rows, or most rows are alone in their cell. Use fewer columns, "
            "for example with sklearn.decomposition.PCA, or more rows, or KNNClassifier.",
            stacklevel=5,
        )
    return float(best[2])


def flood_radius(rows: np.ndarray) -> float:
    """The median positive distance to the ⌈√N⌉-th neighbour, which is self-training's radius."""
    k = min(math.ceil(math.sqrt(len(rows))), len(rows) - 1) + 1  # a row is its own nearest point
    search, probes = Search(rows, copies=k), spread_through(rows, MEDIAN_PROBES)
    found = search.nearest(probes, k)
    radii = np.vstack([search.distances(probes[at], nearest[:, [k - 1]]) for at, nearest in found])
    return float(np.median(radii[radii > 0])) if radii.any() else window_radius(rows)


def _radius(distances: np.ndarray, rank: int) -> float:
    """The distance of the given rank; at an atom that heavy, a quarter of the way to the next."""
    if not distances.any():
        return 1.0
    return np.partition(distances, rank)[rank] or distances[distances > 0].min() / 4
