"""Checks for the chapter on semi-supervised learning."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import KEEPS_INTEGERS, by_hand, clouds, column, distances


def _joined_to_a_seed(near: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    for _ in near:
        seeds = seeds | near[:, seeds].any(axis=1)
    return seeds


def _reached(X: np.ndarray, given: np.ndarray, h: float) -> np.ndarray:
    return _joined_to_a_seed(distances(X, X) <= h, given >= 0)


def _smallest_radius(X: np.ndarray, given: np.ndarray) -> float:
    radii = np.unique(distances(X, X))
    return float(radii[bisect_left(radii, True, key=lambda h: all(_reached(X, given, h)))])


def _samples(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand(column(0.2, 0.9), [1, -1])
    yield by_hand(column(-0.4, 1.3, 2.6), [0, -1, -1])
    yield by_hand(column(0.3, 5.1, 6.2), [1, -1, -1])
    yield by_hand(column(0.2, 1.1, 2.0), [0, -1, 1])
    yield by_hand(column(0.5, 0.5, 2), [-1, 1, 0])
    yield by_hand(column(-70000, 0.3, 50000), [-1, 0, -1])
    yield by_hand([[0.1, -0.2], [0.7, 0.6]], [-1, 0])
    yield by_hand([[0, 3], [1, 1]], [1, -1])
    yield by_hand(column(0.1, 1.2, 8.3, 9.7), [0, -1, -1, 1])
    yield by_hand(column(0.1, 1.2, 8.3, 9.7), [1, -1, -1, 1])
    yield by_hand(column(3.1, 2.2, 1.5, 0.5, 0.5), [-1, -1, -1, -1, 1])
    yield rng.permutation(np.arange(23) * 0.7)[:, None], np.r_[1, np.full(22, -1)]
    yield np.cumsum(rng.uniform(0.6, 1, (35, 1)), axis=0), np.r_[np.full(34, -1), 0]
    for X in clouds(rng, 5, 7, 11, 19, 27):
        seeds = rng.integers(2, size=rng.integers(1, 5))
        yield X, rng.permutation(np.r_[seeds, np.full(len(X) - len(seeds), -1)])


def _samples_with_radius(rng: np.random.Generator) -> Iterator[Case]:
    # A hop of exactly h is made of quarters, so that it is h by any method.
    yield by_hand(column(0.25, 1.75), [1, -1], 1.5)
    yield by_hand(column(0, 1.500001), [1, -1], 1.5)
    yield by_hand(column(-0.5, 0.25, 1), [0, -1, -1], 0.75)
    yield by_hand([[0.0, 0.0], [0.75, 1.0]], [-1, 1], 1.25)
    for X, given in _samples(rng):
        for share in (1.1, 0.8):
            h = round(share * _smallest_radius(X, given) + 0.013, 3)
            if abs(distances(X, X) - h).min() > 1e-9:
                yield X, given, h


EXERCISES = [
    Exercise(
        id="ssl-reached",
        reference=_reached,
        cases=_samples_with_radius,
        mistakes={
            lambda X, given, h: (distances(X, X[given >= 0]) <= h).any(axis=1): Text(
                "this is one hop from the seeds; a point just labelled passes its label on.",
                "das un solo salto desde las semillas; cada punto alcanzado propaga su etiqueta.",
            ),
            lambda X, given, h: _joined_to_a_seed(distances(X, X) < h, given >= 0): Text(
                "balls are closed, so a hop of exactly h is allowed.",
                "las bolas son cerradas, así que vale un salto de exactamente h.",
            ),
            lambda X, given, h: _joined_to_a_seed(distances(X, X) <= h, given == 1): Text(
                "the rows labelled 0 are seeds too.",
                "las filas con etiqueta 0 también son semillas.",
            ),
            lambda X, given, h: _reached(X, given, h) & (given == -1): Text(
                "the seeds themselves count as reached.",
                "las propias semillas cuentan como alcanzadas.",
            ),
        },
    ),
    Exercise(
        id="ssl-smallest-radius",
        reference=_smallest_radius,
        cases=_samples,
        atol=1e-6,
        mistakes={
            lambda X, given: X.dtype.type(_smallest_radius(X, given)): KEEPS_INTEGERS,
            lambda X, given: distances(X, X[given >= 0]).min(axis=1).max(): Text(
                "this reaches every point in one hop, but a chain of shorter hops will do.",
                "así llegas a cada punto de un salto, pero basta una cadena de saltos más cortos.",
            ),
            lambda X, given: np.sort(distances(X[given == -1], X))[:, 1].max(): Text(
                "every point has a neighbour at this radius, but a group may still be cut off.",
                "con ese radio cada punto tiene un vecino, pero un grupo puede quedar aislado.",
            ),
            lambda X, given: _smallest_radius(X, np.r_[0, np.full(len(X) - 1, -1)]): Text(
                "this connects the whole sample, but each point needs to reach only one seed.",
                "así conectas toda la muestra, pero a cada punto le basta llegar a una semilla.",
            ),
        },
    ),
]
