"""Checks for the chapter on nearest neighbours."""

from collections.abc import Iterator

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import MANY_TIES, by_hand, clouds, column, distances


def _by_distance(X: np.ndarray, x: np.ndarray, norm: int = 2) -> np.ndarray:
    return np.argsort(distances(X, x[None], norm)[:, 0], kind="stable")


def _winner(votes: np.ndarray) -> int:
    return int(np.bincount(votes).argmax())


def _knn_vote(X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int) -> int:
    return _winner(y[_by_distance(X, x)[:k]])


def _votes(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand(column(0.2, 1.3), [0, 1], [0.9], 1)
    yield by_hand(column(0.2, 1.3), [1, 0], [0.4], 2)
    yield by_hand(column(-1.5, 2.5), [1, 0], [0.5], 1)
    yield by_hand(column(2.5, -1.5), [0, 1], [0.5], 1)
    yield by_hand(column(-0.3, 0.6), [11, 4], [-0.3], 1)
    yield by_hand(column(-0.3, 0.6), [8, 3], [0.1], 2)
    yield by_hand(column(-2.0000001, 2), [0, 1], [0.0], 1)
    yield by_hand(column(-70000, 50000), [0, 1], [0.3], 1)
    yield by_hand(column(-7e-12, 5e-12), [0, 1], [0.0], 1)
    yield by_hand(column(0.1, 1.2, 2.3), [0, 2, 2], [0.0], 3)
    yield by_hand(column(0.1, 1.2, 2.3), [1, 10, 2], [2.0], 2)
    yield by_hand([[3.0, 0.0], [2.1, 1.9]], [0, 1], [0.0, 0.0], 1)
    yield by_hand([[2.1, 1.9], [2.6, 0.0]], [0, 1], [0.0, 0.0], 1)
    for k in (2, 5, 9):
        yield MANY_TIES, np.arange(len(MANY_TIES))[::-1].copy(), np.array([4.5]), k
    for X in clouds(rng, 4, 5, 6, 7, 10, 13, 18, 22, 27, 36, 42, 51, 58, 70):
        n = len(X) - 1
        yield X[1:], rng.integers(3, size=n), X[0], int(rng.integers(1, n + 1))
        # With all labels different, the vote shows exactly which rows took part.
        yield X[1:], np.arange(n)[::-1].copy(), X[0], int(rng.integers(1, 2 + n // 4))


def _leave_one_out(X: np.ndarray, y: np.ndarray, k: int) -> float:
    answers = [_knn_vote(np.delete(X, i, 0), np.delete(y, i), x, k) for i, x in enumerate(X)]
    return float(np.mean(answers != y))


def _error_with_places(X: np.ndarray, y: np.ndarray, places: slice) -> float:
    return float(np.mean([_winner(y[_by_distance(X, x)[places]]) for x in X] != y))


def _samples(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand(column(0.2, 1.1, 3.4), [0, 0, 1], 1)
    yield by_hand(column(0.2, 1.1, 3.4), [0, 0, 1], 2)
    yield by_hand(column(0.2, 1.1, 3.4), [0, 1, 1], 2)
    yield by_hand(column(0.5, 0.5, 3), [0, 1, 0], 1)
    yield by_hand(column(0.5, 0.5, 3), [1, 1, 0], 1)
    yield by_hand(column(-1.5, 0.5, 2.5), [1, 1, 0], 1)
    yield by_hand(column(-2.0000001, 0, 2), [0, 1, 1], 1)
    yield by_hand(column(-7e10, 0, 5e10), [1, 0, 1], 1)
    yield by_hand(column(-7e-12, 0, 5e-12), [0, 1, 1], 1)
    yield by_hand([[0.0, 0.0], [3.0, 0.0], [-2.1, 1.9]], [1, 0, 1], 1)
    yield by_hand([[0.0, 0.0], [2.6, 0.0], [-2.1, 1.9]], [1, 0, 1], 1)
    for X in clouds(rng, 4, 5, 6, 7, 11, 14, 19, 23, 29, 37, 43):
        yield X, rng.integers(2, size=len(X)), int(rng.integers(1, min(len(X), 10)))


EXERCISES = [
    Exercise(
        id="knn-vote",
        reference=_knn_vote,
        cases=_votes,
        mistakes={
            lambda X, y, x, k: y.max() - _knn_vote(X, y.max() - y, x, k): Text(
                "a tied vote goes to the largest label, but it should go to the smallest.",
                "das el empate de votos a la etiqueta mayor, pero le corresponde a la menor.",
            ),
            lambda X, y, x, k: _knn_vote(X[::-1], y[::-1], x, k): Text(
                "of two rows at the same distance, the earlier one should be nearer.",
                "entre dos filas a igual distancia, debe contar como más cercana la primera.",
            ),
            lambda X, y, x, k: int(y[_by_distance(X, x)[:k]].mean() > 0.5): Text(
                "comparing the mean label with 1/2 works for two classes only.",
                "comparar la etiqueta media con 1/2 solo sirve con dos clases.",
            ),
            lambda X, y, x, k: _winner(y[_by_distance(X, x, norm=1)[:k]]): Text(
                "the distance should be Euclidean, not a sum of absolute differences.",
                "la distancia debe ser la euclídea, no una suma de diferencias absolutas.",
            ),
        },
    ),
    Exercise(
        id="knn-leave-one-out",
        reference=_leave_one_out,
        cases=_samples,
        mistakes={
            lambda X, y, k: _error_with_places(X, y, slice(k)): Text(
                "each example votes for itself; leave it out.",
                "cada ejemplo participa en su propia votación; exclúyelo.",
            ),
            lambda X, y, k: _error_with_places(X, y, slice(1, k + 1)): Text(
                "when a point is repeated, the first in the order may not be the example itself.",
                "si un punto está repetido, al ordenar puede no quedar primero el propio ejemplo.",
            ),
            lambda X, y, k: _leave_one_out(X, 1 - y, k): Text(
                "a tied vote goes to class 1, but it should go to class 0.",
                "das el empate de votos a la clase 1, pero le corresponde a la clase 0.",
            ),
            lambda X, y, k: 1 - _leave_one_out(X, y, k): Text(
                "this is the fraction classified correctly.",
                "esa es la proporción de aciertos.",
            ),
        },
    ),
]
