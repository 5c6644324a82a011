"""Exact nearest neighbours, with ties broken by row index, in bounded memory.

Fast searches round, and order equal distances as they please. So they only propose candidates:
wherever two of these are too close to call, the distances are computed directly and sorted.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.neighbors import NearestNeighbors

from lecturelib._chunks import chunks
from lecturelib.rules._distances import WIDENING, lengths
from lecturelib.rules._grouping import row_keys
from lecturelib.rules._trees import TREE_DIMENSIONS, build_tree, spatial_order

# A generous bound on the relative error that one coordinate adds to a squared distance.
ROUNDING = 64 * np.finfo(np.float64).eps
# And on the absolute error, where squares are too small for a float.
UNDERFLOW = np.finfo(np.float64).tiny
# One query in this many is searched ahead, to learn how far the others need to look.
PROBE_STRIDE = 256


class NeighbourSearch:
    """Find the k rows nearest to a query, in the order of (distance, row index)."""

    def __init__(self, rows: np.ndarray, k: int) -> None:
        self.rows, self.k = rows, k
        eligible = _first_copies(rows, k)
        self._eligible = eligible[spatial_order(rows.take(eligible, axis=0))]
        proposer = _TreeSearch if rows.shape[1] <= TREE_DIMENSIONS else _ProductSearch
        self._proposer = proposer(rows.take(self._eligible, axis=0))

    def nearest(
        self, queries: np.ndarray, *, ranked: bool = True
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the positions of some queries, and their neighbours' indices (positions, k).

        Unless `ranked`, they are the right k rows in any order, which is enough for a vote: only
        ties for the last place need settling.
        """
        order, first_contested = spatial_order(queries), 0 if ranked else self.k - 1
        for chunk in chunks(len(queries), self.k + 1):
            block = queries.take(order[chunk], axis=0)
            indices, distances, slack = self._candidates(block, self.k + 1)
            indices = indices[:, : self.k]
            close_calls = np.diff(distances[:, first_contested:] ** 2) <= slack[:, None]
            if close_calls.any():
                doubtful = close_calls.any(axis=1)
                indices[doubtful] = self._break_ties(block[doubtful], 2 * self.k + 2)
            yield order[chunk], indices

    def distances(self, queries: np.ndarray, indices: np.ndarray) -> np.ndarray:
        """Return the distance from each query to each of the rows listed for it."""
        distances = np.empty(indices.shape)
        for chunk in chunks(len(queries), indices.shape[1] * queries.shape[1]):
            differences = self.rows.take(indices[chunk], axis=0) - queries[chunk, None]
            distances[chunk] = lengths(differences)
        return distances

    def _candidates(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
        """Return the nearest rows, their distances, and the least trusted gap between squares."""
        found, distances, scale = self._proposer.propose(queries, min(count, len(self._eligible)))
        slack = queries.shape[1] * (ROUNDING * scale**2 + UNDERFLOW)
        return self._eligible.take(found), distances, slack

    def _break_ties(self, queries: np.ndarray, count: int) -> np.ndarray:
        """Widen the search until it holds all that tie with the k-th, then sort exactly."""
        nearest = np.empty((len(queries), self.k), dtype=np.intp)
        for chunk in chunks(len(queries), count):
            indices, distances, slack = self._candidates(queries[chunk], count)
            order = np.lexsort((indices, self.distances(queries[chunk], indices)))
            nearest[chunk] = np.take_along_axis(indices, order[:, : self.k], axis=1)
            if count < len(self._eligible):
                margin = distances[:, -1] ** 2 - distances[:, self.k - 1] ** 2
                unsettled = chunk.start + np.flatnonzero(margin <= slack)
                nearest[unsettled] = self._break_ties(queries[unsettled], 4 * count)
        return nearest


class _TreeSearch:
    """A k-d tree. It subtracts coordinates, so its error is relative to the distance itself."""

    def __init__(self, rows: np.ndarray) -> None:
        self._tree = build_tree(rows)

    def propose(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
        """Return indices, distances, and for each query the length that scales their errors."""
        ranks = range(1, count + 1)
        reach = self._usual_reach(queries, count)
        distances, indices = self._tree.query(queries, ranks, distance_upper_bound=reach)
        short = np.flatnonzero(np.isinf(distances[:, -1]))
        if short.size:
            distances[short], indices[short] = self._tree.query(queries[short], ranks)
        return indices, distances, distances[:, -1]

    def _usual_reach(self, queries: np.ndarray, count: int) -> float:
        """A radius that holds `count` rows for most queries; knowing it, the tree prunes sooner."""
        if len(queries) < 8 * PROBE_STRIDE:
            return np.inf
        radii, _ = self._tree.query(queries[::PROBE_STRIDE], [count])
        return radii.max() * WIDENING


class _ProductSearch:
    """A scan by ‖x‖² − 2x·z + ‖z‖². Its error grows with the norms, so the data are centred."""

    def __init__(self, rows: np.ndarray) -> None:
        self._centre = np.median(rows[:: 1 + len(rows) // 100], axis=0)
        self._scan = NearestNeighbors(algorithm="brute").fit(rows - self._centre)

    def propose(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
        """Return indices, distances, and for each query the length that scales their errors."""
        centred = queries - self._centre
        distances, indices = self._scan.kneighbors(centred, count)
        return indices, distances, distances[:, -1] + 2 * np.linalg.norm(centred, axis=1)


def _first_copies(rows: np.ndarray, k: int) -> np.ndarray:
    """Index all rows but those with k earlier copies, which can never be among the k nearest."""
    column = np.sort(rows[:, 0])
    if not (column[k:] == column[:-k]).any():
        return np.arange(len(rows))
    keys = row_keys(rows)
    order = np.argsort(keys, kind="stable")
    surplus = order[k:][keys[order[k:]] == keys[order[:-k]]]
    return np.delete(np.arange(len(rows)), surplus)
