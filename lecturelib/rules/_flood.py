"""The order in which self-training labels the points, without a search of them all at each step.

The tie-break never changes, so the points are ranked by it once. A point whose labelled
neighbours all agree has confidence 1, and among such points the rank alone decides: they wait in
a queue by rank, and their votes need no counting. Votes are never withdrawn, so a point whose
neighbours disagree is contested for good. When the queue runs empty, the contested points have
their votes counted and enter a table of confidences.
"""

from collections.abc import Iterator

import numpy as np

from lecturelib.rules._ball_graph import BallGraph
from lecturelib.rules._partial_labels import UNLABELLED
from lecturelib.rules._queues import ConfidenceTable, RankQueue

# What a point has heard from its ball is one class's code, or else one of these.
NOTHING, DISAGREEMENT = -1, -2


class Flood:
    """The labels spreading over `graph` from the points whose class code is not ``UNLABELLED``.

    It writes the labels that it assigns into `codes`. The lowest of `row_numbers` wins the last
    tie-break.
    """

    def __init__(self, graph: BallGraph, codes: np.ndarray, row_numbers: np.ndarray) -> None:
        n, n_classes = len(codes), codes.max() + 1
        self._neighbours, self.codes = graph.neighbours, codes
        unlabelled = codes == UNLABELLED
        seeds = np.flatnonzero(~unlabelled).tolist()
        self.ball_counts = graph.degrees + unlabelled.astype(np.intp)
        for seed in seeds:
            self.ball_counts[graph.neighbours(seed)] -= 1
        self.confidences = np.ones(n)

        # The flood jumps about in these tables: the narrower they are, the more stays in the cache.
        point_at = np.argsort(row_numbers - n * self.ball_counts).astype(np.int32)
        self._ranks = np.empty(n, dtype=np.int32)
        self._ranks[point_at] = np.arange(n)
        # One item at a time, a memoryview is several times as fast as its array.
        self._point_at, self._rank_of, self._code_of = point_at.data, self._ranks.data, codes.data
        self._heard = np.full(n, NOTHING, dtype=np.int32).data
        self._yet_to_hear = [unlabelled.copy() for _ in range(n_classes)]
        self._queue = RankQueue(n)

        self._votes = np.zeros((n_classes, n), dtype=np.int32)
        self._in_table = np.zeros(n, dtype=bool)
        self._table = ConfidenceTable(n)
        for seed in seeds:
            self._label(seed, int(codes[seed]))

    def steps(self) -> Iterator[int]:
        """Label and yield one point after another, while some candidate's ball holds a label."""
        while True:
            contested = []
            for rank in self._queue.drain():
                point = self._point_at[rank]
                if (code := self._heard[point]) == DISAGREEMENT:
                    contested.append(point)
                else:
                    self._label(point, code)
                    yield point
            for point in contested:
                self._enter_table(point)
            if not self._table.size:
                return
            yield self._label_surest_contested()

    def _label(self, point: int, code: int) -> None:
        """Label a point, and tell the neighbours to whom its class is news."""
        self._code_of[point] = code
        neighbours = self._neighbours(point)
        is_news = self._yet_to_hear[code].take(neighbours)
        if True in is_news.tobytes():  # seldom, and several times as quick to ask as `any`
            self._tell(neighbours[is_news], code)
        if self._table.size:
            self._add_vote(neighbours[self._in_table.take(neighbours)], code)

    def _tell(self, listeners: np.ndarray, code: int) -> None:
        yet_to_hear = self._yet_to_hear[code].data
        for listener in listeners.tolist():
            yet_to_hear[listener] = False
            if self._heard[listener] == NOTHING:
                self._heard[listener] = code
                self._queue.add(self._rank_of[listener])
            else:
                self._heard[listener] = DISAGREEMENT

    def _enter_table(self, point: int) -> None:
        codes = self.codes.take(self._neighbours(point))
        votes = np.bincount(codes[codes != UNLABELLED], minlength=len(self._votes)).tolist()
        self._votes[:, point], self._in_table[point] = votes, True
        self._table.add(self._rank_of[point], max(votes) / sum(votes))

    def _add_vote(self, points: np.ndarray, code: int) -> None:
        if points.size:
            self._votes[code][points] += 1
            votes = self._votes.take(points, axis=1)
            # One division of two counts: equal fractions give equal floats, as 1 − η̂ would not.
            self._table.update(self._ranks.take(points), votes.max(axis=0) / votes.sum(axis=0))

    def _label_surest_contested(self) -> int:
        rank, confidence = self._table.pop()
        point = self._point_at[rank]
        self._in_table[point], self.confidences[point] = False, confidence
        self._label(point, int(self._votes[:, point].argmax()))
        return point
