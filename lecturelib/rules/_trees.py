"""What the searches share: a k-d tree, and an order of the rows that keeps it in the cache."""

import numpy as np
from scipy.spatial import KDTree

# In more dimensions a k-d tree visits most of its leaves, and a plain scan is faster.
TREE_DIMENSIONS = 10
# In more dimensions a grid has too few cells along each axis.
GRID_DIMENSIONS = 3
# Within a group this small, be it a cell, a leaf or the whole sample, order does not matter.
GROUP_ROWS = 128


def build_tree(rows: np.ndarray, leaf_rows: int = 24) -> KDTree:
    """A k-d tree that halves its boxes, which is quicker to build than one fitted to the data."""
    return KDTree(rows, leafsize=leaf_rows, balanced_tree=False, compact_nodes=False)


def spatial_order(rows: np.ndarray) -> np.ndarray:
    """Order the rows so that near ones are adjacent."""
    if rows.shape[1] > TREE_DIMENSIONS or len(rows) <= GROUP_ROWS:
        return np.arange(len(rows))
    if rows.shape[1] <= GRID_DIMENSIONS:
        cells = _grid_cells(rows)
        if np.bincount(cells).max() <= GROUP_ROWS:
            return np.argsort(cells, kind="stable")
    # Clusters and outliers crowd a grid. A tree adapts to them, at five times the cost.
    return build_tree(rows, GROUP_ROWS).indices


def _grid_cells(rows: np.ndarray) -> np.ndarray:
    """Lay a grid over the rows, and number each one's cell along Morton's Z-shaped curve.

    That number interleaves the bits of the cell's coordinates. It has at most 16 bits, which
    numpy sorts in linear time.
    """
    n, d = rows.shape
    spaced = np.zeros(1, dtype=np.uint16)  # spaced[i] is i with its bits d places apart
    for bit in range(min(16, n.bit_length()) // d):
        spaced = np.concatenate([spaced, spaced + (1 << bit * d)])
    cells = np.zeros(n, dtype=np.uint16)
    side = max(np.ptp(column) for column in rows.T) or 1  # one for all axes, so cells are cubes
    for axis, column in enumerate(rows.T):
        offsets = (column - column.min()) / side
        cells |= spaced.take((offsets * len(spaced)).astype(np.intp), mode="clip") << axis
    return cells
