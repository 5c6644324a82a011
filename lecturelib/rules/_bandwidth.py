"""The bandwidths that ``h="auto"`` stands for. Only the histogram's looks at the labels."""

import math
import warnings

import numpy as np
from scipy.spatial.distance import cdist

from lecturelib._settings import as_positive
from lecturelib.rules._search import Search, row_keys, spread_through

# Training points about which a ball is measured.
PROBES, MEDIAN_PROBES = 128, 2000
# The sides that a histogram tries, as shares of the widest column's range: four to each halving.
SIDES = 2 ** (-np.arange(200) / 4)
# A grid says little if it leaves this share of a constant's error, or of the rows alone in a cell.
MOST_ERROR, MOST_ALONE = 0.95, 0.5


def is_auto(h: object) -> bool:
    """Is the bandwidth left to the data? Raise unless it is "auto" or a positive number."""
    if not isinstance(h, str):
        as_positive(h, "h")
    elif h != "auto":
        raise ValueError(f"h must be 'auto' or a positive finite number; got {h!r}.")
    return isinstance(h, str)


def window_radius(rows: np.ndarray) -> float:
    """Return the radius at which half of the balls, centred on the data, hold √n other points.

    Such a ball has mass about 1/√n. For a law with a density, h → 0 and nhᵈ grows like √n, as
    consistency asks. A higher quantile would leave fewer balls empty, but in many dimensions a
    slightly larger ball holds much of the sample.
    """
    rank = min(math.isqrt(len(rows)), len(rows) - 1)
    probes = spread_through(rows, PROBES)
    return float(np.median([_radius(cdist(probe[None], rows)[0], rank) for probe in probes]))


def cell_side(rows: np.ndarray, one_hot: np.ndarray) -> float:
    """Return the side whose histogram best predicts each label from the others, in squared error.

    The sides are tried from the largest down, and of two that tie the larger is kept.
    """
    distinct = len(np.unique(row_keys(rows)))
    if distinct == 1:
        return 1.0
    shares = one_hot.mean(axis=0)
    constant = ((shares - one_hot) ** 2).sum(axis=1)  # the error at a row that is alone in its cell
    least, side, lonely = math.inf, 1.0, 0.0
    for h in np.ptp(rows, axis=0).max() * SIDES:
        cells = np.unique(row_keys(np.floor(rows / h)), return_inverse=True)[1]
        votes = np.column_stack([np.bincount(cells, column) for column in one_hot.T])
        others = votes[cells] - one_hot
        others[alone := ~others.any(axis=1)] = shares
        error = ((others / others.sum(axis=1, keepdims=True) - one_hot) ** 2).sum()
        if error < least and len(votes) > 1:
            least, side, lonely = error, float(h), alone.mean()
        if constant[alone].sum() >= least or len(votes) == distinct:  # finer grids are no better
            break
    if least > MOST_ERROR * constant.sum() or lonely > MOST_ALONE:
        warnings.warn(
            f"No grid of cubes can say much about {len(rows)} rows in {rows.shape[1]} column(s): "
            "the best is hardly better than a constant, or leaves most rows alone in their cell. "
            "Use fewer columns, for example with sklearn.decomposition.PCA, or more rows, or "
            "KNNClassifier.",
            stacklevel=5,
        )
    return side


def flood_radius(rows: np.ndarray) -> float:
    """The median positive distance to the ⌈√N⌉-th neighbour, which is self-training's radius."""
    k = min(math.ceil(math.sqrt(len(rows))), len(rows) - 1) + 1  # a row is its own nearest point
    search, probes = Search(rows, copies=k), spread_through(rows, MEDIAN_PROBES)
    found = search.nearest(probes, k)
    radii = np.vstack([search.distances(probes[at], nearest[:, -1:]) for at, nearest in found])
    return float(np.median(radii[radii > 0])) if radii.any() else window_radius(rows)


def _radius(distances: np.ndarray, rank: int) -> float:
    """The distance of the given rank; at an atom that heavy, a quarter of the way to the next."""
    if not distances.any():
        return 1.0
    return np.partition(distances, rank)[rank] or distances[distances > 0].min() / 4
