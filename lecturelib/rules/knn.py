"""The k-nearest-neighbour rule."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils.multiclass import unique_labels
from sklearn.utils.validation import check_consistent_length, column_or_1d

from lecturelib._settings import as_count
from lecturelib.rules._grouping import tally
from lecturelib.rules._local_average import LocalAverage
from lecturelib.rules._neighbours import NeighbourSearch


class KNNClassifier(LocalAverage):
    """Take the majority among the k training points nearest to x.

    The weights are wₙᵢ(x) = 1/k on those points and 0 elsewhere. Distance is Euclidean. Of two
    points at the same distance the earlier row is nearer, and a tied vote goes to the first of
    ``classes_``.

    Parameters
    ----------
    k : int, default=5
        The number of neighbours, from 1 to n.

    Attributes
    ----------
    classes_ : ndarray
        The labels seen in ``fit``, sorted.

    Notes
    -----
    The neighbours are those of a stable sort of all distances, as ``numpy.linalg.norm`` rounds
    them. In a few dimensions fitting takes O(n log n) and a query about O(log n + k log k); beyond
    ten, a query takes O(nd). Queries are answered in chunks, so prediction needs no memory in
    proportion to queries × n, nor to queries × k.

    Examples
    --------
    >>> rule = KNNClassifier(k=3).fit([[0], [1], [2], [3]], ["no", "no", "yes", "yes"])
    >>> rule.predict([[0.4], [2.2]]).tolist()
    ['no', 'yes']
    >>> rule.neighbours([[1.5]])
    (array([[0.5, 0.5, 1.5]]), array([[1, 2, 0]]))
    >>> rule.errors_by_k([[1.6], [3.0]], ["yes", "yes"])
    array([0. , 0.5, 0. ])
    """

    def __init__(self, *, k: int = 5) -> None:
        self.k = k

    def neighbours(self, X: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return the distances and row indices of the k nearest training points, nearest first.

        Both have shape (len(X), k). The last column of the distances is the radius Hₙ(x).
        """
        queries = self._validate_queries(X)
        indices = self._neighbour_indices(queries)
        return self._search.distances(queries, indices), indices

    def errors_by_k(self, X: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Return the error rates on (X, y) of the rules with 1, 2, …, k neighbours.

        Entry j − 1 is what refitting with j neighbours would give, but one search serves all.
        """
        queries = self._validate_queries(X)
        truth = self._encode(y)
        check_consistent_length(queries, truth)
        mistakes = np.zeros(self._search.k)
        for positions, indices in self._search.nearest(queries):
            winners = _running_winners(self._codes[indices], len(self.classes_))
            mistakes += np.count_nonzero(winners != truth[positions], axis=1)
        return mistakes / len(queries)

    def _index(self, rows: np.ndarray) -> None:
        k = as_count(self.k, "k")
        if k > len(rows):
            raise ValueError(
                f"k = {k} is more than the number of training rows (n_samples = {len(rows)}). "
                "Lower k, or fit on more rows."
            )
        self._search = NeighbourSearch(rows, k)

    def _affinities(self, queries: np.ndarray) -> sparse.csr_array:
        indices = self._neighbour_indices(queries)
        starts = np.arange(0, indices.size + 1, self._search.k)
        shape = (len(queries), len(self._codes))
        return sparse.csr_array((np.ones(indices.size), indices.ravel(), starts), shape=shape)

    def _votes(self, queries: np.ndarray) -> np.ndarray:
        votes = np.empty((len(queries), len(self.classes_)), dtype=np.intp)
        for positions, indices in self._search.nearest(queries, ranked=False):
            owners, shape = np.arange(len(indices))[:, None], (len(indices), len(self.classes_))
            votes[positions] = tally(owners, self._codes.take(indices), shape)
        return votes

    def _neighbour_indices(self, queries: np.ndarray) -> np.ndarray:
        nearest = np.empty((len(queries), self._search.k), dtype=np.intp)
        for positions, indices in self._search.nearest(queries):
            nearest[positions] = indices
        return nearest

    def _encode(self, y: ArrayLike) -> np.ndarray:
        """Return the code of each label, or −1 for a class that the training sample lacks."""
        labels = column_or_1d(y)
        unique_labels(self.classes_, labels)  # refuses text against numbers, and NaN
        codes = np.searchsorted(self.classes_, labels).clip(max=len(self.classes_) - 1)
        return np.where(self.classes_[codes] == labels, codes, -1)


def _running_winners(codes: np.ndarray, n_classes: int) -> np.ndarray:
    """From the neighbours' classes (queries, k), the winner after each vote (k, queries)."""
    ballots = codes.T.astype(np.int32, order="C")
    winners, most = np.zeros_like(ballots), np.zeros_like(ballots)
    for code in range(n_classes):
        votes = np.cumsum(ballots == code, axis=0, dtype=np.int32)
        winners = np.where(votes > most, code, winners)
        np.maximum(most, votes, out=most)
    return winners
