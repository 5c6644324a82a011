"""Makings of checks that several chapters share."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lecturelib.exercises import Case, Text

# On a short array, an unstable sort may happen to keep the order of equal distances.
MANY_TIES = np.arange(41.0)[:, None] % 11
KEEPS_INTEGERS = Text(
    "the input may be integers, and an array of its type drops the fractions.",
    "los datos pueden ser enteros, y un array de su mismo tipo descarta los decimales.",
)


def by_hand(*arguments: Any) -> Case:
    """A case whose lists stand for arrays."""
    return tuple(np.array(value) if isinstance(value, list) else value for value in arguments)


def column(*positions: float) -> np.ndarray:
    """Points of the line, as a sample of shape (n, 1)."""
    return np.array(positions, dtype=float)[:, None]


def distances(A: np.ndarray, B: np.ndarray, norm: int = 2) -> np.ndarray:
    return np.linalg.norm(A[:, None] - B, ord=norm, axis=2)


def clouds(rng: np.random.Generator, *sizes: int) -> Iterator[np.ndarray]:
    """For each size, a sample in which no two distances are close, then one with many equal."""
    for place, n in enumerate(sizes):
        shape = n, (2, 1, 3, 2, 5)[place % 5]
        while True:
            X = rng.normal(0.4, 2, shape).round(1 + n // 4)
            if np.diff(np.sort(distances(X, X))).min() > 1e-9:
                break
        yield X
        # Sums and products of quarters are exact, so that a tie is a tie by any method.
        yield 0.75 * rng.integers(-2, 3, (n, min(shape[1], 2))) + 0.5
