"""Checks for the chapter on semi-supervised learning."""

from collections.abc import Iterator

import numpy as np

from lecturelib._language import Text
from lecturelib.exercises._exercise import Case, Exercise


def _distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return np.linalg.norm(A[:, None] - B, axis=2)


def _joined_to_a_seed(near: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    for _ in near:
        seeds = seeds | near[:, seeds].any(axis=1)
    return seeds


def _reached(X: np.ndarray, given: np.ndarray, h: float) -> np.ndarray:
    return _joined_to_a_seed(_distances(X, X) <= h, given >= 0)


def _smallest_radius(X: np.ndarray, given: np.ndarray) -> float:
    return float(next(h for h in np.unique(_distances(X, X)) if _reached(X, given, h).all()))


def _on_line(*positions: float) -> np.ndarray:
    return np.array(positions, dtype=float)[:, None]


def _samples(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield _on_line(0, 1), np.array([1, -1])
    yield _on_line(0, 1, 2), np.array([0, -1, -1])
    yield _on_line(0, 5, 6), np.array([1, -1, -1])
    yield _on_line(0, 1, 8, 9), np.array([0, -1, -1, 1])
    yield _on_line(3, 2, 1, 0, 0), np.array([-1, -1, -1, -1, 1])
    for size, dim in [(8, 2), (15, 2), (20, 3)]:
        yield rng.uniform(0, 3, (size, dim)), rng.permutation(np.r_[0, 1, np.full(size - 2, -1)])


def _samples_with_radius(rng: np.random.Generator) -> Iterator[Case]:
    yield _on_line(0, 1, 4), np.array([1, -1, -1]), 2.0
    for X, given in _samples(rng):
        yield X, given, 1.0


EXERCISES = [
    Exercise(
        id="ssl-reached",
        reference=_reached,
        cases=_samples_with_radius,
        mistakes={
            lambda X, given, h: (_distances(X, X[given >= 0]) <= h).any(axis=1): Text(
                "this is one hop from the seeds; a point just labelled passes its label on.",
                "das un solo salto desde las semillas; cada punto alcanzado propaga su etiqueta.",
            ),
            lambda X, given, h: _joined_to_a_seed(_distances(X, X) < h, given >= 0): Text(
                "balls are closed, so a hop of exactly h is allowed.",
                "las bolas son cerradas, así que vale un salto de exactamente h.",
            ),
            lambda X, given, h: _joined_to_a_seed(_distances(X, X) <= h, given == 1): Text(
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
        mistakes={
            lambda X, given: _distances(X, X[given >= 0]).min(axis=1).max(): Text(
                "this reaches every point in one hop, but a chain of shorter hops will do.",
                "así llegas a cada punto de un salto, pero basta una cadena de saltos más cortos.",
            ),
            lambda X, given: np.sort(_distances(X[given == -1], X))[:, 1].max(): Text(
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
