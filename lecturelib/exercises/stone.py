"""Checks for the chapter on Stone's theorem."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import (
    KEEPS_INTEGERS,
    MANY_TIES,
    by_hand,
    clouds,
    column,
    distances,
)
from lecturelib.exercises._cells import WRONG_CELLS, cells, in_cell, weights


def _count_admirers(X: np.ndarray, x: np.ndarray, k: int, *, x_loses: bool | None = None) -> int:
    """At row i, x loses a tie to the rows before i, unless `x_loses` settles all ties alike."""
    between, to_x = distances(X, X), distances(X, x[None])
    loses = np.tri(len(X), dtype=bool) if x_loses is None else x_loses
    ahead = (between < to_x) | ((between == to_x) & loses)
    np.fill_diagonal(ahead, False)
    return int(np.sum(ahead.sum(axis=1) < k))


def _crowds(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand(column(1.3), [0.2], 1)
    yield by_hand(column(-1.2, 2.3), [0.1], 1)
    yield by_hand(column(1.5, 2.5), [0.5], 1)
    yield by_hand(column(2.5, 1.5), [0.5], 1)
    yield by_hand(column(1, 2.000001), [0.0], 1)
    yield by_hand(column(2.000001, 1), [0.0], 1)
    yield by_hand(column(50000, 120000), [0.3], 1)
    yield by_hand([[3], [1]], [6], 1)
    yield by_hand(column(0.5, 0.5, 0.5), [0.5], 2)
    yield by_hand(column(-1, 1, 0), [0.0], 1)
    yield by_hand([[0.0, 0.0], [3.0, 0.0]], [-2.1, 1.9], 1)
    yield by_hand([[0.0, 0.0], [2.6, 0.0]], [-2.1, 1.9], 1)
    yield by_hand([[1, 0], [0, 1], [-1, 0], [0, -1]], [0.1, 0.2], 1)
    for k in (4, 6, 11):
        yield MANY_TIES, np.array([4.0]), k
    for X in clouds(rng, 4, 5, 6, 7, 11, 14, 19, 23, 30, 38, 44):
        yield X[1:], X[0], int(rng.integers(1, 2 + len(X) // 3))


EXERCISES = [
    Exercise(
        id="stone-histogram-weights",
        reference=weights,
        cases=cells,
        mistakes={
            **{partial(weights, inside=cell): text for cell, text in WRONG_CELLS.items()},
            lambda X, x, h: weights(X, x, h).astype(X.dtype): KEEPS_INTEGERS,
            lambda X, x, h: weights(X, x, h) * in_cell(X, x, h).any(): Text(
                "an empty cell gives no weight at all, but it should give 1/n to every example.",
                "si la celda está vacía no das ningún peso, pero cada ejemplo debe recibir 1/n.",
            ),
        },
    ),
    Exercise(
        id="stone-admirers",
        reference=_count_admirers,
        cases=_crowds,
        mistakes={
            partial(_count_admirers, x_loses=False): Text(
                "x wins every tie, but it should lose to the rows before the one it replaces.",
                "x gana todos los empates, pero debe perder ante las filas anteriores a la suya.",
            ),
            partial(_count_admirers, x_loses=True): Text(
                "x loses every tie, but it should beat the rows after the one it replaces.",
                "x pierde todos los empates, pero debe ganar a las filas posteriores a la suya.",
            ),
            lambda X, x, k: k: Text(
                "this counts the neighbours of x, not the points that have x as a neighbour.",
                "cuentas los vecinos de x, no los puntos que tienen a x por vecino.",
            ),
        },
    ),
]
