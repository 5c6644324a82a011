"""Which rows lie within distance h of each row: stored if that fits in memory, else queried."""

import numpy as np
from scipy.sparse import coo_array
from scipy.spatial import KDTree
from sklearn import get_config

from lecturelib._chunks import slices
from lecturelib._language import Text
from lecturelib._progress import progress
from lecturelib.rules._distances import WIDENING, settle_rim

PEAK_BYTES_PER_NEIGHBOUR = 20
SAMPLING_STRIDE = 64
CHUNK = 2**14


class StoredGraph:
    """Every row's neighbours, found at once and held as compressed sparse rows."""

    def __init__(self, tree: KDTree, h: float) -> None:
        ends = _edges(tree, h)
        edges = coo_array((np.ones(len(ends[0]), dtype=bool), ends), shape=(tree.n, tree.n))
        edges.has_canonical_format = True  # no edge is repeated: spare scipy a sort to find out
        adjacency = edges.tocsr()
        self._starts, self._neighbours = adjacency.indptr.data, adjacency.indices
        self.degrees = np.diff(adjacency.indptr)

    def neighbours(self, row: int) -> np.ndarray:
        """The other rows in the closed ball around `row`, in no particular order."""
        return self._neighbours[self._starts[row] : self._starts[row + 1]]


class OnDemandGraph:
    """The same graph in memory O(n): a row's neighbours are searched for when they are asked."""

    def __init__(self, tree: KDTree, h: float) -> None:
        self._tree, self._h = tree, h
        self._columns = np.ascontiguousarray(tree.data.T)
        self.degrees = np.zeros(tree.n, dtype=np.intp)
        with progress(
            total=tree.n, description=Text("Counting the balls", "Contando puntos por bola")
        ) as bar:
            for chunk in slices(tree.n, CHUNK):
                rows = tree.indices[chunk]
                self._count(rows)
                bar.update(len(rows))

    def neighbours(self, row: int) -> np.ndarray:
        """The other rows in the closed ball around `row`, in no particular order."""
        tree, h = self._tree, self._h
        if self.degrees[row] > tree.n // 16:  # the tree's list would cost more than a full scan
            ball = np.flatnonzero(_within(self._columns, row, slice(None), h))
        else:
            near = np.array(tree.query_ball_point(tree.data[row], h * WIDENING), dtype=np.intp)
            ball = near[_within(self._columns, row, near, h)]
        return ball[ball != row]

    def _count(self, rows: np.ndarray) -> None:
        inner, outer = (
            self._tree.query_ball_point(self._tree.data[rows], radius, return_length=True)
            for radius in (self._h / WIDENING, self._h * WIDENING)
        )
        self.degrees[rows] = inner - 1
        for row in rows[inner != outer]:
            self.degrees[row] = len(self.neighbours(row))


BallGraph = StoredGraph | OnDemandGraph


def ball_graph(tree: KDTree, h: float) -> BallGraph:
    """Store the graph if building it should take less than scikit-learn's ``working_memory``."""
    # In the tree's order close rows are adjacent, so a stride cannot miss a dense cluster.
    sample = tree.data[tree.indices[::SAMPLING_STRIDE]]
    mean_ball = tree.query_ball_point(sample, h * WIDENING, return_length=True).mean()
    mebibytes = tree.n * mean_ball * PEAK_BYTES_PER_NEIGHBOUR / 2**20
    fits = mebibytes <= get_config()["working_memory"]
    return StoredGraph(tree, h) if fits else OnDemandGraph(tree, h)


def _edges(tree: KDTree, h: float) -> tuple[np.ndarray, np.ndarray]:
    """The tails and the heads of the edges, in both directions, between rows within h."""
    near = tree.query_pairs(h * WIDENING, output_type="ndarray")
    columns = np.ascontiguousarray(tree.data.T)
    close = np.empty(len(near), dtype=bool)
    # Laid out as i, j, i, the tails (i, j) and the heads (j, i) share a third of their memory.
    ends = np.empty((3, len(near)), dtype=np.int32)
    for chunk in slices(len(near), CHUNK):
        ends[:2, chunk] = pairs = np.ascontiguousarray(near[chunk].T)
        close[chunk] = _within(columns, pairs[0], pairs[1], h)
    del near
    ends[2] = ends[0]
    ends = ends if close.all() else ends.compress(close, axis=1)
    return ends[:2].ravel(), ends[1:].ravel()


def _within(
    columns: np.ndarray, these: int | np.ndarray, those: slice | np.ndarray, h: float
) -> np.ndarray:
    """Whether ‖X[these] − X[those]‖ ≤ h, given the columns of X."""
    offsets = [column[these] - column[those] for column in columns]

    def differences(pairs: np.ndarray) -> np.ndarray:
        return np.column_stack([offset[pairs] for offset in offsets])

    return settle_rim(np.sqrt(sum(offset**2 for offset in offsets)), h, differences, len(columns))
