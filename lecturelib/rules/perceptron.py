"""The perceptron: a hyperplane that moves towards each point that it gets wrong."""

import warnings
from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from lecturelib._settings import as_count
from lecturelib.rules._base import BinaryRule, all_or_nothing

LOOKAHEAD_ROWS = 256

FAILURES = {
    "cycle": "it came back to weights that it had left, so no hyperplane separates the classes. "
    "Try ERMClassifier or NeuralNetClassifier",
    "max_updates": "the classes overlap, or their margin is small. "
    "Standardise X or raise max_updates; for classes that overlap, try NeuralNetClassifier",
}


class Perceptron(BinaryRule):
    """The rule 1{w₀ + w₁x₁ + … > 0}, trained by the perceptron algorithm.

    Write the labels as ±1 and put a coordinate 1 before each x. Start from w = 0, go through the
    rows in order again and again, and set w ← w + yx whenever y⟨w, x⟩ ≤ 0. If ‖x‖ ≤ R and some unit
    vector has y⟨w, x⟩ ≥ γ > 0 on every row, there are at most (R/γ)² updates (Novikoff).

    Otherwise the algorithm never ends by itself. ``fit`` then stops with a ``ConvergenceWarning``
    and keeps the last weights, which need not be the best. A pass takes time O(nd), and the history
    takes memory O(d) for each update.

    Parameters
    ----------
    max_updates : int
        Give up after this many updates.

    Attributes
    ----------
    intercept_ : float
        w₀.
    coef_ : ndarray of shape (d,)
        The other weights.
    n_updates_ : int
    weight_history_ : ndarray of shape (n_updates_ + 1, d + 1)
        Row t is (w₀, w₁, …) after t updates.
    update_rows_ : ndarray of shape (n_updates_,)
        Entry t is the row of X that took the weights from row t of the history to row t + 1.
    stop_reason_ : {"separated", "cycle", "max_updates"}
        "cycle" means that the same weights met the same row twice, and so would for ever.

    Examples
    --------
    >>> rule = Perceptron().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    >>> rule.stop_reason_, rule.intercept_, rule.coef_
    ('separated', -4.0, array([3., 2.]))
    """

    def __init__(self, *, max_updates: int = 10_000) -> None:
        self.max_updates = max_updates

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Update until the classes are separated, or there is a reason to stop."""
        max_updates = as_count(self.max_updates, "max_updates")
        X, codes = self._validate_training(X, y)
        signed = (2 * codes - 1)[:, None] * np.column_stack([np.ones(len(X)), X])
        rows, self.stop_reason_ = _run(signed, max_updates)
        self.update_rows_ = np.array(rows)
        self.n_updates_ = len(rows)
        self.weight_history_ = np.vstack([np.zeros(signed.shape[1]), signed[rows]]).cumsum(axis=0)
        self.intercept_ = float(self.weight_history_[-1, 0])
        self.coef_ = self.weight_history_[-1, 1:].copy()
        if self.stop_reason_ in FAILURES:
            warnings.warn(
                f"The perceptron did not converge in {self.n_updates_} updates: "
                f"{FAILURES[self.stop_reason_]}.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """w₀ + w₁x₁ + …, which is positive on the side of the second class."""
        return self._validate_queries(X) @ self.coef_ + self.intercept_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class on each point's side of the hyperplane; on it, the first class."""
        positive = self.decision_function(X) > 0
        return np.where(positive, self.classes_[-1:], self.classes_[:1])


def _run(signed: np.ndarray, max_updates: int) -> tuple[list[int], str]:
    """Run the algorithm on the vectors yx; return the rows that were added, and why it stopped."""
    w = np.zeros(signed.shape[1])
    rows: list[int] = []
    seen = set()
    row = -1
    while (row := next(_mistakes(signed, w, start=row + 1), -1)) >= 0:
        state = (row, w.tobytes())
        if state in seen:
            return rows, "cycle"
        if len(rows) == max_updates:
            return rows, "max_updates"
        seen.add(state)
        rows.append(row)
        w += signed[row]
    return rows, "separated"


def _mistakes(signed: np.ndarray, w: np.ndarray, start: int) -> Iterator[int]:
    """Yield the rows that lack y⟨w, x⟩ > 0, going once round the sample from `start`."""
    for first, stop in (start, len(signed)), (0, start):
        for i in range(first, stop, LOOKAHEAD_ROWS):
            right = signed[i : min(i + LOOKAHEAD_ROWS, stop)] @ w > 0
            for offset in np.flatnonzero(~right):
                yield i + int(offset)
