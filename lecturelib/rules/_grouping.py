"""Group equal rows, and total the votes of each group."""

import numpy as np


def row_keys(rows: np.ndarray) -> np.ndarray:
    """Return one sortable key for each row, equal exactly when the rows are."""
    rows = np.ascontiguousarray(rows + 0.0)  # adding 0 turns −0.0 into 0.0
    return rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()


def tally(
    owners: np.ndarray, codes: np.ndarray, shape: tuple[int, int], weights: np.ndarray | None = None
) -> np.ndarray:
    """Total the votes that each owner (a query or a cell) gets for each class code."""
    slots = (owners * shape[1] + codes).ravel()
    return np.bincount(slots, weights, minlength=shape[0] * shape[1]).reshape(shape)
