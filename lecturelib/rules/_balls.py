"""The training points in a closed ball about each query, in bounded memory."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist

from lecturelib._chunks import CHUNK_ENTRIES, chunks
from lecturelib.rules._distances import WIDENING, settle_rim
from lecturelib.rules._trees import TREE_DIMENSIONS, build_tree, spatial_order

# Adjacent queries that share one estimate of how many points their balls hold.
GROUP = 32

# Positions of some queries; then, for each pair: its query among those, its row, their distance.
Pairs = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


class BallSearch:
    """List the pairs (query, row) at distance at most `radius`, a chunk of queries at a time."""

    def __init__(self, rows: np.ndarray, radius: float) -> None:
        self.rows, self.radius = rows, radius
        self._tree = build_tree(rows) if rows.shape[1] <= TREE_DIMENSIONS else None

    def pairs(self, queries: np.ndarray) -> Iterator[Pairs]:
        """Yield every pair once; all the pairs of one query come in the same chunk."""
        found = self._scan(queries) if self._tree is None else self._walk(queries)
        return (self._trim(queries, *pairs) for pairs in found)

    def _trim(
        self,
        queries: np.ndarray,
        positions: np.ndarray,
        owners: np.ndarray,
        indices: np.ndarray,
        distances: np.ndarray,
    ) -> Pairs:
        """Drop the pairs that only the widening let in."""

        def differences(pairs: np.ndarray) -> np.ndarray:
            return self.rows[indices[pairs]] - queries[positions[owners[pairs]]]

        inside = settle_rim(distances, self.radius, differences, queries.shape[1])
        kept = slice(None) if inside.all() else inside
        return positions, owners[kept], indices[kept], distances[kept]

    def _scan(self, queries: np.ndarray) -> Iterator[Pairs]:
        positions = np.arange(len(queries))
        for chunk in chunks(len(queries), len(self.rows)):
            distances = cdist(queries[chunk], self.rows)
            owners, indices = np.nonzero(distances <= self.radius * WIDENING)
            yield positions[chunk], owners, indices, distances[owners, indices]

    def _walk(self, queries: np.ndarray) -> Iterator[Pairs]:
        """Walk a tree of the queries against that of the rows: near queries share the work."""
        order = spatial_order(queries)
        load = np.cumsum(self._most_in_ball(queries.take(order, axis=0)))
        cuts = np.flatnonzero(np.diff(load // (4 * CHUNK_ENTRIES))) + 1
        for positions in np.split(order, cuts):
            found = build_tree(queries.take(positions, axis=0)).sparse_distance_matrix(
                self._tree, self.radius * WIDENING, output_type="ndarray"
            )
            yield positions, found["i"], found["j"], found["v"]

    def _most_in_ball(self, queries: np.ndarray) -> np.ndarray:
        """Bound each ball's count by that of one larger ball, which covers its whole group's."""
        assert self._tree is not None
        starts = np.arange(0, len(queries), GROUP)
        low, high = np.minimum.reduceat(queries, starts), np.maximum.reduceat(queries, starts)
        radii = np.linalg.norm(high - low, axis=1) / 2 + self.radius
        counts = self._tree.query_ball_point((low + high) / 2, radii, return_length=True)
        return np.repeat(counts, GROUP)[: len(queries)]
