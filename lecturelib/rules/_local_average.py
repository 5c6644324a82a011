"""What k-NN, kernel and histogram rules share: each lets the sample vote, with its own weights."""

import warnings
from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lecturelib.rules._base import Rule, all_or_nothing, check_range


class LocalAverage(Rule, ABC):
    """A rule that estimates η(x) by Σ wₙᵢ(x) Yᵢ, with weights that do not look at the labels.

    A subclass says how much each training point counts at x, up to a factor (``_affinities``),
    and how to total that by class without storing it (``_votes``).
    """

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Store the sample: rows ``X`` of shape (n, d), and labels ``y`` of any kind."""
        rows, self._codes = self._validate_training(X, y)
        self._index(check_range(rows).copy())
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class with the most votes at each row; a tie goes to the first class."""
        winners = self._votes_or_prior(X).argmax(axis=1)
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each class's share of the votes; with two classes, column 1 is ηₙ(x)."""
        votes = self._votes_or_prior(X)
        return votes / votes.sum(axis=1, keepdims=True)

    def weights(self, X: ArrayLike) -> sparse.csr_array:
        """Return Stone's weights wₙᵢ(x): sparse, of shape (len(X), n), each row summing to 1.

        An empty ball or cell gives 1/n to every training point, so its row is full.
        """
        affinities = self._affinities(self._validate_queries(X))
        empty = sparse.csr_array((affinities.sum(axis=1) == 0)[:, None])
        weights = affinities + empty @ sparse.csr_array(np.ones((1, len(self._codes))))
        weights.data /= np.repeat(weights.sum(axis=1), np.diff(weights.indptr))
        weights.sort_indices()
        return weights

    def _validate_queries(self, X: ArrayLike) -> np.ndarray:
        return check_range(super()._validate_queries(X), smallest=0)

    def _votes_or_prior(self, X: ArrayLike) -> np.ndarray:
        """Count the votes; where no training point is near, the whole sample votes."""
        votes = self._votes(self._validate_queries(X))
        empty = ~votes.any(axis=1)
        if empty.mean() > 1 / 2:
            warnings.warn(
                f"{empty.sum()} of {len(votes)} rows of X have an empty ball or cell, so they get "
                "the majority class of the whole sample. Increase h, scale the features, or use "
                "fewer of them.",
                stacklevel=3,
            )
        votes[empty] = np.bincount(self._codes)
        return votes

    @abstractmethod
    def _index(self, rows: np.ndarray) -> None:
        """Check the settings and arrange the training rows for searching."""

    @abstractmethod
    def _affinities(self, queries: np.ndarray) -> sparse.csr_array:
        """Return the weights before they are divided by their sum, as floats."""

    @abstractmethod
    def _votes(self, queries: np.ndarray) -> np.ndarray:
        """Return the total affinity of each class, of shape (len(queries), classes)."""
