"""The cubic histogram rule."""

import numpy as np
from scipy import sparse

from lecturelib.rules._bandwidth import cell_side, is_auto
from lecturelib.rules._search import row_keys
from lecturelib.rules.local_average import LocalAverage, Weights


class HistogramClassifier(LocalAverage):
    """Cut space into cubes of side h, and take the majority in the cube of x.

    The cell of x is floor(x/h), coordinate by coordinate. A tied vote goes to the first of
    ``classes_``. In an empty cell the whole sample votes, and a prediction warns if that happens
    to more than one row in twenty.

    Parameters
    ----------
    h : float or "auto", default="auto"
        The side of a cell. "auto" lays grids of many sides on the training rows, and keeps the
        one that best predicts each label from the others in its cell. If no grid is of use,
        ``fit`` warns. Stone's theorem is about weights that ignore the labels: to measure its
        conditions, give a number.

    Attributes
    ----------
    h_ : float
        The side used.
    classes_ : ndarray
        The labels seen in ``fit``, sorted.

    Notes
    -----
    Only occupied cells are stored, so memory is O(nd) in any dimension. Fitting takes
    O(nd log n) for each grid tried, and a query O(d log n). The grid has a corner at the origin,
    so centred data meet up to 2ᵈ cells however large h is.

    Examples
    --------
    >>> rule = HistogramClassifier(h=1).fit([[0.2], [0.7], [1.0], [1.5]], [0, 0, 1, 1])
    >>> rule.predict([[0.99], [1.0]])
    array([0, 1])
    """

    def __init__(self, *, h: float | str = "auto") -> None:
        self.h = h

    def _cell(self, rows: np.ndarray) -> np.ndarray:
        """A(x), the cube that holds each row."""
        return row_keys(np.floor(rows / self.h_))  # floats: a far cell may not fit in an integer

    def _weigh(self, queries: np.ndarray) -> Weights:
        """The definition: the weights 1{Xᵢ ∈ A(x)}, which are then divided by their sum."""
        yield np.arange(len(queries)), self._members[self._cell_number(queries)]

    def _votes(self, queries: np.ndarray) -> np.ndarray:
        """All the points of a cell have the same weights, so ``fit`` took each cell's vote once."""
        return self._cell_votes[self._cell_number(queries)]

    def _index(self, rows: np.ndarray) -> None:
        self.h_ = cell_side(rows, self._one_hot) if is_auto(self.h) else float(self.h)
        if float(abs(rows).max()) / self.h_ == np.inf:
            raise ValueError(f"h = {self.h_:.3g} is so small that X/h overflows. Increase h.")
        self._occupied, cells = np.unique(self._cell(rows), return_inverse=True)
        # Entry (j, i) is 1{Xᵢ is in cell j}. A last line, of zeros, stands for every empty cell.
        n, lines = len(rows), len(self._occupied) + 1
        self._members = sparse.csr_array((np.ones(n), (cells, np.arange(n))), shape=(lines, n))
        self._cell_votes = self._members @ self._one_hot

    def _cell_number(self, queries: np.ndarray) -> np.ndarray:
        """Return the place of each query's cell among the occupied ones, or one past the last."""
        cells, occupied = self._cell(queries), self._occupied
        places = np.searchsorted(occupied, cells)
        return np.where(occupied.take(places, mode="clip") == cells, places, len(occupied))
