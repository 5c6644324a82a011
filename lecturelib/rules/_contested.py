"""The queue of self-training's candidates whose balls hold more than one class."""

import math
from collections.abc import Callable

import numpy as np

from lecturelib.rules._partial_labels import UNLABELLED
from lecturelib.rules._search import Balls


class Contested:
    """Points that leave in order of ``priority(votes)``, which is positive, and then of `rank`.

    Each vote changes many priorities, and a heap would grow by an entry for each. So they are
    kept by rank in a table of √n blocks, each with an upper bound: a change costs O(1), and finding
    the largest O(√n) a block. A point's votes are first counted when some point is to leave.
    """

    def __init__(
        self,
        balls: Balls,
        labels: np.ndarray,
        rank: np.ndarray,
        priority: Callable[[np.ndarray], np.ndarray],
    ) -> None:
        self._balls, self._labels, self._rank, self._priority = balls, labels, rank, priority
        self._votes = np.zeros((labels.max() + 1, len(labels)), dtype=np.int32)
        self._uncounted: list[int] = []
        self._counted: dict[int, int] = {}  # from rank to point
        self._is_counted = np.zeros(len(labels), dtype=bool)
        self._width = math.isqrt(len(labels)) + 1
        self._table, self._bounds = np.zeros(self._width**2), np.zeros(self._width)

    def __len__(self) -> int:
        return len(self._uncounted) + len(self._counted)

    def add(self, point: int) -> None:
        self._uncounted.append(point)

    def vote(self, ball: np.ndarray, label: int) -> None:
        """Give a vote for `label` to the points of `ball` that are in the queue."""
        if self._counted and (points := ball[self._is_counted.take(ball)]).size:
            self._votes[label][points] += 1
            self._update(points)

    def pop(self) -> tuple[int, np.ndarray]:
        """Remove the first point, and return it with the votes in its ball."""
        if self._uncounted:
            self._count_newcomers()
        while True:
            block = int(self._bounds.argmax())
            start = block * self._width
            rank = start + int(self._table[start : start + self._width].argmax())
            if self._table[rank] == self._bounds[block]:
                point = self._counted.pop(rank)
                self._table[rank], self._is_counted[point] = 0, False
                return point, self._votes[:, point]
            self._bounds[block] = self._table[rank]

    def _count_newcomers(self) -> None:
        for point in self._uncounted:
            near = self._labels[self._balls[point]]
            self._votes[:, point] = np.bincount(
                near[near != UNLABELLED], minlength=len(self._votes)
            )
            self._counted[self._rank.item(point)], self._is_counted[point] = point, True
        self._update(np.array(self._uncounted))
        self._uncounted.clear()

    def _update(self, points: np.ndarray) -> None:
        ranks = self._rank[points]
        self._table[ranks] = self._priority(self._votes.take(points, axis=1))
        np.maximum.at(self._bounds, ranks // self._width, self._table[ranks])
