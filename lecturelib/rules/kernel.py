"""Kernel rules: the moving window and its smooth relatives."""

import math

import numpy as np
from scipy.spatial.distance import cdist

from lecturelib._settings import as_choice
from lecturelib.rules._bandwidth import is_auto, window_radius
from lecturelib.rules._search import Search, batches
from lecturelib.rules.local_average import LocalAverage, Weights

# K(u), as a function of ‖u‖².
KERNELS = {
    "window": lambda square: 1.0 * (square <= 1),
    "gaussian": lambda square: np.exp(-square / 2),
    "epanechnikov": lambda square: np.maximum(0, 1 - square),
}


class KernelClassifier(LocalAverage):
    """Let each training point vote with a weight proportional to K((x − Xᵢ)/h).

    A tied vote goes to the first of ``classes_``.

    Parameters
    ----------
    h : float or "auto", default="auto"
        The bandwidth. With a number, the whole sample votes equally where every weight is 0, and
        a prediction warns if that happens to more than one row in twenty.

        With "auto", half of the windows about the training points hold √n others, so that
        h → 0 and nhᵈ → ∞. The Gaussian kernel takes that radius over √(d + 2), which gives it the
        window's variance. A ball that would be empty widens until it holds the nearest training
        point, which gets all the weight, or shares it equally with those just as near.
    kernel : {"window", "gaussian", "epanechnikov"}, default="window"
        K(u) is 1 on the closed ball ‖u‖ ≤ 1; exp(−‖u‖²/2); or max(0, 1 − ‖u‖²).

    Attributes
    ----------
    h_ : float
        The bandwidth used.
    classes_ : ndarray
        The labels seen in ``fit``, sorted.

    Notes
    -----
    In a few dimensions fitting takes O(n log n), and a query O(log n + m) when its ball holds m
    points. With the Gaussian kernel, or in many dimensions, a query takes O(nd). Prediction
    works in batches, so its memory does not grow as queries × n, however large h is.

    Examples
    --------
    >>> rule = KernelClassifier(h=1).fit([[0], [1], [2], [3]], [0, 0, 1, 1])
    >>> rule.predict_proba([[1.5], [3.0]])
    array([[0.5, 0.5],
           [0. , 1. ]])
    >>> rule.weights([[3.0], [9.0]]).toarray()
    array([[0.  , 0.  , 0.5 , 0.5 ],
           [0.25, 0.25, 0.25, 0.25]])
    """

    def __init__(self, *, h: float | str = "auto", kernel: str = "window") -> None:
        self.h = h
        self.kernel = kernel

    def _index(self, rows: np.ndarray) -> None:
        self._kernel = as_choice(self.kernel, "kernel", KERNELS)
        self._widens = is_auto(self.h)
        spread = math.sqrt(rows.shape[1] + 2) if self._kernel == "gaussian" else 1
        self.h_ = window_radius(rows) / spread if self._widens else float(self.h)
        self._search = Search(rows)

    def _weigh(self, queries: np.ndarray) -> Weights:
        return self._everywhere(queries) if self._kernel == "gaussian" else self._in_balls(queries)

    def _in_balls(self, queries: np.ndarray) -> Weights:
        """The definition, for a kernel that is 0 outside the ball."""
        K, empty = KERNELS[self._kernel], np.zeros(len(queries), dtype=bool)
        for positions, table in self._search.within(queries, self.h_):
            table.data = K((table.data / self.h_) ** 2)  # from ‖x − Xᵢ‖ to K((x − Xᵢ)/h)
            yield positions, table
            if self._widens:
                empty[positions] = table.sum(axis=1) == 0
        if empty.any():
            yield from self._widened(queries, np.flatnonzero(empty))

    def _everywhere(self, queries: np.ndarray) -> Weights:
        """The definition, for the Gaussian, over its largest value so that not all underflow."""
        K, rows = KERNELS[self._kernel], self._search.rows
        for batch in batches(len(queries), len(rows)):
            squares = cdist(queries[batch], rows, "sqeuclidean")
            squares -= squares.min(axis=1, keepdims=True)
            with np.errstate(over="ignore", under="ignore"):
                weights = K(squares / self.h_ / self.h_)
            yield np.arange(batch.start, batch.stop), weights

    def _widened(self, queries: np.ndarray, empty: np.ndarray) -> Weights:
        """Just past the nearest points, any kernel gives them equal weights and the rest none."""
        for positions, nearest in self._search.nearest(queries[empty], k=1, ties=True):
            distances = self._search.distances(queries[empty[positions]], nearest)
            yield empty[positions], self._put(distances == distances[:, :1], on=nearest)
