"""The two priority queues in which self-training's candidates wait."""

import math
from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np


class RankQueue:
    """Distinct ranks below n, lowest first.

    A cursor sweeps once over n flags. Only ranks that arrive behind it need a heap, which
    therefore stays small enough for the cache.
    """

    def __init__(self, n: int) -> None:
        self._ahead, self._cursor = bytearray(n), 0
        self._behind: list[int] = []

    def add(self, rank: int) -> None:
        if rank < self._cursor:
            heappush(self._behind, rank)
        else:
            self._ahead[rank] = True

    def drain(self) -> Iterator[int]:
        """Remove and yield the lowest rank until none is left; ranks may be added meanwhile."""
        while True:
            while self._behind:
                yield heappop(self._behind)
            rank = self._ahead.find(True, self._cursor)
            if rank < 0:
                self._cursor = len(self._ahead)
                return
            self._cursor = rank + 1
            yield rank


class ConfidenceTable:
    """Positive confidences by rank, in √n blocks that each keep an upper bound of their own.

    Changing an entry costs O(1), and finding the largest O(√n) for each block looked into.
    """

    def __init__(self, n: int) -> None:
        self._width = math.isqrt(n) + 1
        self._confidences = np.zeros(self._width**2)
        self._blocks = self._confidences.reshape(self._width, self._width)
        self._bounds = np.zeros(self._width)
        self.size = 0

    def add(self, rank: int, confidence: float) -> None:
        block = rank // self._width
        self._confidences[rank] = confidence
        self._bounds[block] = max(self._bounds[block], confidence)
        self.size += 1

    def update(self, ranks: np.ndarray, confidences: np.ndarray) -> None:
        self._confidences[ranks] = confidences
        np.maximum.at(self._bounds, ranks // self._width, confidences)

    def pop(self) -> tuple[int, float]:
        """Remove the largest confidence, of lowest rank among equals; return rank and value."""
        while True:
            block = int(self._bounds.argmax())
            rank = block * self._width + int(self._blocks[block].argmax())
            confidence = self._confidences.item(rank)
            if confidence == self._bounds[block]:
                self._confidences[rank] = 0
                self.size -= 1
                return rank, confidence
            self._bounds[block] = confidence
