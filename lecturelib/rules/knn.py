"""The k-nearest-neighbour rule: weight 1/k on the k nearest. ``local_average`` takes the vote."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import unique_labels
from sklearn.utils.validation import check_consistent_length, column_or_1d

from lecturelib._settings import as_count
from lecturelib.rules._search import Search
from lecturelib.rules.local_average import LocalAverage, Weights, check_table_size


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

    def _weigh(self, queries: np.ndarray) -> Weights:
        """The definition: weight 1/k on the k nearest.

        Each gets 1 here, and the vote divides by their sum, k, so that 3 of 5 is exactly 3/5.
        """
        for positions, k_nearest in self._search.nearest(queries, self._k):
            yield positions, self._put(1, on=k_nearest)

    def _index(self, rows: np.ndarray) -> None:
        self._k = as_count(self.k, "k")
        if self._k > len(rows):
            raise ValueError(
                f"k = {self._k} is more than the number of training rows "
                f"(n_samples = {len(rows)}). Lower k, or fit on more rows."
            )
        self._search = Search(rows, copies=self._k)

    def neighbours(self, X: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return the distances and row indices of the k nearest training points, nearest first.

        Both have shape (len(X), k), of at most 50 million entries. The last column of the
        distances is the radius Hₙ(x).
        """
        queries = self._validate_queries(X)
        check_table_size(len(queries) * self._k)
        indices = np.empty((len(queries), self._k), dtype=np.intp)
        for positions, nearest in self._search.nearest(queries, self._k):
            indices[positions] = nearest
        return self._search.distances(queries, indices), indices

    def errors_by_k(self, X: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Return the error rates on (X, y) of the rules with 1, 2, …, k neighbours.

        Entry j − 1 is what refitting with j neighbours would give, but one search serves all.
        """
        queries = self._validate_queries(X)
        truth = self._encode(y)
        check_consistent_length(queries, truth)
        mistakes = np.zeros(self._k)
        for positions, nearest in self._search.nearest(queries, self._k):
            winners = _running_winners(self._codes[nearest], len(self.classes_))
            mistakes += np.count_nonzero(winners != truth[positions], axis=1)
        return mistakes / len(queries)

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
