"""The vote that k-NN, kernel and histogram rules share: ηₙ(x) = Σ wₙᵢ(x) Yᵢ, then a threshold."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lecturelib.rules._base import Rule, all_or_nothing, check_range

# Positions of some queries, and for each a line of weights over the n training points.
Weights = Iterator[tuple[np.ndarray, np.ndarray | sparse.sparray]]

# Sums of equal weights, taken in different orders, can differ by this much.
TIE_TOLERANCE = 1e-13
# A prediction warns if more than this share of its balls or cells are empty.
TOLERATED_EMPTY = 0.05
# The most entries in a table that is handed to the reader; building it takes about 2 GB.
LARGEST_TABLE = 5 * 10**7


class LocalAverage(Rule, ABC):
    """A rule that estimates η(x) by Σ wₙᵢ(x) Yᵢ, with weights wₙᵢ(x) ≥ 0 that sum to 1.

    A subclass gives the weights up to a factor (``_weigh``), and they are divided by their sum
    here. Where that sum is 0, every training point gets 1/n.
    """

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Store the sample: rows ``X`` of shape (n, d), and labels ``y`` of any kind."""
        rows, self._codes = self._validate_training(X, y)
        self._one_hot = np.equal.outer(self._codes, range(len(self.classes_))).astype(float)
        self._index(check_range(rows).copy())
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class with the most votes at each row; a tie goes to the first class."""
        winners = self._eta(X).argmax(axis=1)  # with two classes, 1 where ηₙ(x) > 1/2
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each class's share of the votes; with two classes, column 1 is ηₙ(x)."""
        return self._eta(X)

    def _votes(self, queries: np.ndarray) -> np.ndarray:
        """The definition: Σ wₙᵢ(x) 1{Yᵢ = c}, with a row for each x and a column for each c."""
        votes = np.zeros((len(queries), len(self.classes_)))
        for positions, weights in self._weigh(queries):
            votes[positions] += weights @ self._one_hot
        return votes

    def _eta(self, X: ArrayLike) -> np.ndarray:
        """Divide the votes by the sum of the weights, minding ties and sums of 0."""
        votes = self._votes(self._validate_queries(X))
        most = votes.max(axis=1, keepdims=True)
        votes = np.where(votes >= most * (1 - TIE_TOLERANCE), most, votes)
        empty = most[:, 0] == 0
        votes[empty] = np.bincount(self._codes)  # nobody is near, so the whole sample votes
        if empty.mean() > TOLERATED_EMPTY:
            warnings.warn(
                f"{empty.sum()} of {len(votes)} rows of X have an empty ball or cell, so they get "
                "the majority class of the whole sample. Increase h, scale the features, or use "
                "fewer of them.",
                stacklevel=3,
            )
        return votes / votes.sum(axis=1, keepdims=True)

    def weights(self, X: ArrayLike) -> sparse.csr_array:
        """Return Stone's weights wₙᵢ(x): sparse, of shape (len(X), n), each row summing to 1.

        An empty ball or cell gives 1/n to every training point, so its row is full. A table of
        more than 50 million weights is refused.
        """
        queries, n = self._validate_queries(X), len(self._codes)
        if len(queries) * n > LARGEST_TABLE:
            probes = queries[:: len(queries) // 16 + 1]
            check_table_size(self._gather(probes).nnz * len(queries) // len(probes))
        weights = self._gather(queries)
        empty = sparse.csr_array((weights.sum(axis=1) == 0)[:, None])
        check_table_size(weights.nnz + empty.nnz * n)
        weights += empty @ sparse.csr_array(np.ones((1, n)))
        weights.data /= np.repeat(weights.sum(axis=1), np.diff(weights.indptr))
        weights.sort_indices()
        return weights

    def _gather(self, queries: np.ndarray) -> sparse.csr_array:
        tables = ((positions, sparse.coo_array(w)) for positions, w in self._weigh(queries))
        entries = ((table.data, positions[table.row], table.col) for positions, table in tables)
        values, *coordinates = map(np.concatenate, zip(*entries, strict=True))
        return sparse.csr_array((values, coordinates), shape=(len(queries), len(self._codes)))

    def _validate_queries(self, X: ArrayLike) -> np.ndarray:
        return check_range(super()._validate_queries(X), smallest=0)

    def _put(self, weights: ArrayLike, *, on: np.ndarray) -> sparse.csr_array:
        """Put weights on the training points that each line of `on` lists, and 0 elsewhere."""
        values = np.full(on.shape, weights, dtype=float).ravel()
        starts = np.arange(len(on) + 1) * on.shape[1]
        return sparse.csr_array((values, on.ravel(), starts), (len(on), len(self._codes)))

    @abstractmethod
    def _index(self, rows: np.ndarray) -> None:
        """Check the settings and arrange the training rows for searching."""

    @abstractmethod
    def _weigh(self, queries: np.ndarray) -> Weights:
        """Yield the weights, before they are divided by their sum, a batch of queries at a time."""


def check_table_size(entries: int) -> None:
    """Refuse an answer that would not fit in the memory of a small computer."""
    if entries > LARGEST_TABLE:
        raise ValueError(
            f"The answer for these rows of X would have about {entries:,} entries, and the limit "
            f"is {LARGEST_TABLE:,}. Ask for fewer rows at a time; predict has no such limit."
        )
