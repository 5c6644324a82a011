"""Checks for the chapter on plug-in rules."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import by_hand
from lecturelib.exercises._cells import WRONG_CELLS, InCell, cells, in_cell, weights


def _excess_and_bound(mu: np.ndarray, eta: np.ndarray, guess: np.ndarray) -> tuple[float, float]:
    differ = (guess > 0.5) != (eta > 0.5)
    return float(mu @ (abs(2 * eta - 1) * differ)), float(2 * mu @ abs(eta - guess))


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([1.0], [0.8], [0.3])
    yield by_hand([1.0], [0.9], [0.5])
    yield by_hand([1.0], [0.2], [0.5])
    yield by_hand([1.0], [0.5], [0.7])
    yield by_hand([1.0], [0.4999999], [0.5000001])
    yield by_hand([1.0], [0.7], [1.9])
    yield by_hand([0.3, 0.7], [0.0, 1.0], [0.6, 0.8])
    yield by_hand([0.4, 0.0, 0.6], [0.6, 0.3, 0.2], [-0.1, 0.9, 0.3])
    for size in (3, 5, 7, 11, 19):
        yield rng.dirichlet(np.ones(size)), rng.random(size), rng.uniform(-0.3, 1.3, size).round(1)


def _cell_estimate(
    X: np.ndarray, y: np.ndarray, x: np.ndarray, h: float, *, inside: InCell = in_cell
) -> float:
    return float(weights(X, x, h, inside=inside) @ y)


def _labelled_cells(rng: np.random.Generator) -> Iterator[Case]:
    for X, x, h in cells(rng):
        yield X, np.arange(len(X)) % 2 if len(X) < 5 else rng.integers(2, size=len(X)), x, h


EXERCISES = [
    Exercise(
        id="plug-in-both-sides",
        reference=_excess_and_bound,
        cases=_tables,
        mistakes={
            lambda mu, eta, guess: np.divide(_excess_and_bound(mu, eta, guess), (1, 2)): Text(
                "the bound lacks its factor 2.", "a la cota le falta el factor 2."
            ),
            lambda mu, eta, guess: np.divide(_excess_and_bound(mu, eta, guess), (2, 1)): Text(
                "a disagreement costs |2η − 1|, which is twice |η − 1/2|.",
                "un desacuerdo cuesta |2η − 1|, que es el doble de |η − 1/2|.",
            ),
            lambda mu, eta, guess: _excess_and_bound(mu, 1 - eta, 1 - guess): Text(
                "an estimate of exactly 1/2 should give class 0.",
                "una estimación de exactamente 1/2 debe dar la clase 0.",
            ),
            lambda mu, eta, guess: _excess_and_bound(np.ones(len(mu)) / len(mu), eta, guess): Text(
                "the points are not equally likely; weigh them by mu.",
                "los puntos no son equiprobables; pondéralos con mu.",
            ),
            lambda mu, eta, guess: _excess_and_bound(mu, eta, guess.clip(0, 1)): Text(
                "the estimate may leave [0, 1], and the bound takes it as it is, unclipped.",
                "la estimación puede salirse de [0, 1], y la cota la toma tal cual, sin recortar.",
            ),
        },
    ),
    Exercise(
        id="plug-in-cell-estimate",
        reference=_cell_estimate,
        cases=_labelled_cells,
        mistakes={
            **{partial(_cell_estimate, inside=cell): text for cell, text in WRONG_CELLS.items()},
            lambda X, y, x, h: _cell_estimate(X, y, x, h) * in_cell(X, x, h).any(): Text(
                "an empty cell gives 0, but it should give the mean of all the labels.",
                "una celda vacía da 0, pero debe dar la media de todas las etiquetas.",
            ),
            lambda X, y, x, h: int(_cell_estimate(X, y, x, h) > 0.5): Text(
                "this is the decision; return the share of ones.",
                "esa es la decisión; devuelve la proporción de unos.",
            ),
        },
    ),
]
