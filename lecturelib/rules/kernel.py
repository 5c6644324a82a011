"""Kernel rules: the moving window and its smooth relatives."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist

from lecturelib._chunks import chunks
from lecturelib._settings import as_choice
from lecturelib.rules._balls import BallSearch
from lecturelib.rules._bandwidth import is_auto, typical_radius
from lecturelib.rules._grouping import tally
from lecturelib.rules._local_average import LocalAverage

KERNELS = ("window", "gaussian", "epanechnikov")
# Sums of equal weights, taken in different orders, can differ by this much.
TIE_TOLERANCE = 1e-13


class KernelClassifier(LocalAverage):
    """Let each training point vote with a weight proportional to K((x − Xᵢ)/h).

    A tied vote goes to the first of ``classes_``. Where every weight is 0 the whole sample votes
    equally, and a prediction in which that happens to most rows warns.

    Parameters
    ----------
    h : float or "auto", default="auto"
        The bandwidth. With "auto", three windows in four about the training points hold √n
        others, so that h → 0 and nhᵈ → ∞. The Gaussian kernel takes that radius over √(d + 2),
        which gives it the window's variance. Cross-validation will usually do better.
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
    points. With the Gaussian kernel, or beyond ten dimensions, a query takes O(nd). Prediction
    works in chunks, so its memory does not grow as queries × n, however large h is.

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
        kernel = as_choice(self.kernel, "kernel", KERNELS)
        spread = math.sqrt(rows.shape[1] + 2) if kernel == "gaussian" else 1
        self.h_ = typical_radius(rows) / spread if is_auto(self.h) else float(self.h)
        self._kernel = (
            _Gaussian(rows, self.h_)
            if kernel == "gaussian"
            else _Compact(rows, self.h_, flat=kernel == "window")
        )

    def _affinities(self, queries: np.ndarray) -> sparse.csr_array:
        return self._kernel.matrix(queries)

    def _votes(self, queries: np.ndarray) -> np.ndarray:
        votes = self._kernel.votes(queries, self._codes, len(self.classes_))
        most = votes.max(axis=1, keepdims=True)
        return np.where(votes >= most * (1 - TIE_TOLERANCE), most, votes)


class _Compact:
    """The window (`flat`) and Epanechnikov's kernel, which vanish outside the ball."""

    def __init__(self, rows: np.ndarray, h: float, *, flat: bool) -> None:
        self._balls, self._flat = BallSearch(rows, h), flat

    def matrix(self, queries: np.ndarray) -> sparse.csr_array:
        pieces = [
            (self._values(distances), positions[owners], indices)
            for positions, owners, indices, distances in self._balls.pairs(queries)
        ]
        values, *coordinates = map(np.concatenate, zip(*pieces, strict=True))
        return sparse.csr_array((values, coordinates), shape=(len(queries), len(self._balls.rows)))

    def votes(self, queries: np.ndarray, codes: np.ndarray, n_classes: int) -> np.ndarray:
        votes = np.empty((len(queries), n_classes))
        for positions, owners, indices, distances in self._balls.pairs(queries):
            shape = (len(positions), n_classes)
            weights = None if self._flat else self._values(distances)
            votes[positions] = tally(owners, codes.take(indices), shape, weights)
        return votes

    def _values(self, distances: np.ndarray) -> np.ndarray:
        return np.ones(len(distances)) if self._flat else 1 - (distances / self._balls.radius) ** 2


class _Gaussian:
    """The Gaussian kernel, which gives every training point a say."""

    def __init__(self, rows: np.ndarray, h: float) -> None:
        self._rows, self._h = rows, h

    def matrix(self, queries: np.ndarray) -> sparse.csr_array:
        return sparse.vstack([sparse.csr_array(values) for values in self._values(queries)])

    def votes(self, queries: np.ndarray, codes: np.ndarray, n_classes: int) -> np.ndarray:
        membership = (codes[:, None] == np.arange(n_classes)).astype(float)
        return np.vstack([values @ membership for values in self._values(queries)])

    def _values(self, queries: np.ndarray) -> Iterator[np.ndarray]:
        """Yield K relative to its value at the nearest point, so that no row underflows to 0."""
        for chunk in chunks(len(queries), len(self._rows)):
            squares = cdist(queries[chunk], self._rows, "sqeuclidean")
            squares -= squares.min(axis=1, keepdims=True)
            with np.errstate(over="ignore", under="ignore"):
                values = np.exp(squares / self._h / (-2 * self._h))
            yield values
