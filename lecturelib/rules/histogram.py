"""The cubic histogram rule."""

import numpy as np
from scipy import sparse

from lecturelib.rules._bandwidth import is_auto, typical_radius
from lecturelib.rules._grouping import row_keys, tally
from lecturelib.rules._local_average import LocalAverage


class HistogramClassifier(LocalAverage):
    """Cut space into cubes of side h, and take the majority in the cube of x.

    The cell of x is floor(x/h), coordinate by coordinate. A tied vote goes to the first of
    ``classes_``. In an empty cell the whole sample votes, and a prediction in which that happens
    to most rows warns.

    Parameters
    ----------
    h : float or "auto", default="auto"
        The side of a cell. With "auto", three cubes in four of that side, centred on the
        training points, hold √n others, so that h → 0 and nhᵈ → ∞.

    Attributes
    ----------
    h_ : float
        The side used.
    classes_ : ndarray
        The labels seen in ``fit``, sorted.

    Notes
    -----
    Only occupied cells are stored, so memory is O(nd) in any dimension. Fitting takes
    O(nd log n) and a query O(d log n).

    The grid has a corner at the origin, so centred data meet up to 2ᵈ cells however large h is.
    With dozens of features most cells are then empty: reduce the dimension first.

    Examples
    --------
    >>> rule = HistogramClassifier(h=1).fit([[0.2], [0.7], [1.0], [1.5]], [0, 0, 1, 1])
    >>> rule.predict([[0.99], [1.0]])
    array([0, 1])
    """

    def __init__(self, *, h: float | str = "auto") -> None:
        self.h = h

    def _index(self, rows: np.ndarray) -> None:
        self.h_ = 2 * typical_radius(rows, "chebyshev") if is_auto(self.h) else float(self.h)
        self._occupied, self._cells = np.unique(self._keys(rows), return_inverse=True)
        # One more row than there are occupied cells: the last stands for every empty cell.
        shape = (len(self._occupied) + 1, len(self.classes_))
        self._counts = tally(self._cells, self._codes, shape)

    def _affinities(self, queries: np.ndarray) -> sparse.csr_array:
        n = len(self._cells)
        members = sparse.csr_array(
            (np.ones(n), (self._cells, np.arange(n))), shape=(len(self._counts), n)
        )
        return members[self._locate(queries)]

    def _votes(self, queries: np.ndarray) -> np.ndarray:
        return self._counts[self._locate(queries)]

    def _locate(self, queries: np.ndarray) -> np.ndarray:
        """Return the number of each query's cell among the occupied ones, or one past the last."""
        keys = self._keys(queries)
        cells = np.searchsorted(self._occupied, keys)
        return np.where(self._occupied.take(cells, mode="clip") == keys, cells, len(self._occupied))

    def _keys(self, rows: np.ndarray) -> np.ndarray:
        # Floats, since the number of a far cell may not fit in an integer.
        return row_keys(np.floor(rows / self.h_))
