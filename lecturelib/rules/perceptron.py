"""The perceptron: a hyperplane that moves towards each point that it gets wrong."""

import warnings
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import StandardScaler

from lecturelib._settings import as_count
from lecturelib.rules._base import BinaryRule, all_or_nothing

AUTO_UPDATES, MAX_UPDATES, MAX_HISTORY = 10_000, 2_000_000, 10**8
LOOKAHEAD_ROWS, POCKET_SIZE = 256, 200

FAILURES = {
    "cycle": "it came back to weights that it had left, so no hyperplane separates the classes. "
    "Try ERMClassifier or NeuralNetClassifier",
    "max_updates": "the classes overlap, or their margin is small. "
    "Raise max_updates; for classes that overlap, try NeuralNetClassifier",
}


class Perceptron(BinaryRule):
    """The rule 1{w₀ + w₁x₁ + … > 0}, trained by the perceptron algorithm.

    Put zᵢ = (2Yᵢ − 1)(1, Xᵢ). Start from w = 0, go through the rows in order again and again, and
    set w ← w + zᵢ whenever ⟨w, zᵢ⟩ ≤ 0. If ‖zᵢ‖ ≤ R and some unit vector v has ⟨v, zᵢ⟩ ≥ γ > 0 on
    every row, there are at most (R/γ)² updates (Novikoff).

    Otherwise the algorithm never ends by itself, and ``fit`` stops it with a
    ``ConvergenceWarning``. A pass takes time O(nd), and the history memory O(d) for each update.

    Parameters
    ----------
    max_updates : int or "auto"
        A number gives up after that many updates, and keeps the last weights. "auto" allows 10,000.
        If those do not separate the classes, it runs again on standardised columns and shuffled
        rows, and keeps the weights with the fewest errors among some 200 from along that run.
        The history and ``stop_reason_`` are always those of the first run, on X as it is. It may
        hold up to 2,000,000 updates and 10⁸ numbers.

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

    def __init__(self, *, max_updates: int | Literal["auto"] = "auto") -> None:
        self.max_updates = max_updates

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Update until the classes are separated, or there is a reason to stop."""
        X, codes = self._validate_training(X, y)
        auto = self.max_updates == "auto"
        allowed = (
            AUTO_UPDATES if auto else as_count(self.max_updates, 'max_updates, unless "auto",')
        )
        z = _signed(X, codes)
        self.update_rows_, self.stop_reason_ = _run_within_limit(z, allowed)
        self.n_updates_ = len(self.update_rows_)
        self.weight_history_ = _history(z, self.update_rows_)
        w, separated = self.weight_history_[-1], self.stop_reason_ == "separated"
        if auto and not separated:
            w = min([*_second_run(X, codes), w], key=lambda w: np.sum(z @ w <= 0))
            separated = (z @ w > 0).all()
        self.intercept_, self.coef_ = float(w[0]), w[1:].copy()
        if not separated:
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


def _run(z: np.ndarray, max_updates: int) -> tuple[np.ndarray, str]:
    """The perceptron algorithm. Return the rows of z that were added, and why it stopped."""
    w = np.zeros(z.shape[1])
    rows: list[int] = []
    seen = set()
    i = -1
    while (i := _next_mistake(z, w, start=i + 1)) >= 0:
        state = (i, w.tobytes())
        if state in seen or len(rows) == max_updates:
            return np.array(rows), "cycle" if state in seen else "max_updates"
        w += z[i]
        rows.append(i)
        seen.add(state)
    return np.array(rows), "separated"


def _next_mistake(z: np.ndarray, w: np.ndarray, start: int) -> int:
    """The first i that lacks ⟨w, zᵢ⟩ > 0, going once round the sample from `start`; −1 if none."""
    for first, stop in (start, len(z)), (0, start):
        for i in range(first, stop, LOOKAHEAD_ROWS):
            right = z[i : min(i + LOOKAHEAD_ROWS, stop)] @ w > 0
            if not right.all():
                return i + int(right.argmin())
    return -1


def _signed(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """zᵢ = (2Yᵢ − 1)(1, Xᵢ)."""
    return (2 * codes - 1)[:, None] * np.column_stack([np.ones(len(X)), X])


def _history(z: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.vstack([np.zeros(z.shape[1]), z[rows]]).cumsum(axis=0)


def _run_within_limit(z: np.ndarray, max_updates: int) -> tuple[np.ndarray, str]:
    """A huge `max_updates` is harmless if the run soon ends, so try a short one before refusing."""
    limit = min(MAX_UPDATES, MAX_HISTORY // z.shape[1])
    rows, reason = _run(z, max_updates if max_updates <= limit else min(limit, AUTO_UPDATES))
    if reason == "max_updates" and max_updates > limit:
        raise ValueError(
            f"max_updates is {max_updates:,}, but with {z.shape[1] - 1:,} columns the history is "
            f"limited to {limit:,} updates, and {len(rows):,} did not separate the classes."
        )
    return rows, reason


def _second_run(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The mean and some steps of a run that suits any units and row order, as weights for X."""
    columns = StandardScaler().fit(X)
    z = np.random.default_rng(0).permutation(_signed((X - columns.mean_) / columns.scale_, codes))
    history = _history(z, _run(z, AUTO_UPDATES)[0])[1:]
    w = np.vstack([history.mean(axis=0), history[:: -1 - len(history) // POCKET_SIZE]])
    coef = w[:, 1:] / columns.scale_
    return np.column_stack([w[:, 0] - coef @ columns.mean_, coef])
