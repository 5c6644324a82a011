"""The histogram's cells, on which two chapters set an exercise."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecturelib.exercises import Case, Text
from lecturelib.exercises._cases import by_hand, column

InCell = Callable[[np.ndarray, np.ndarray, float], Any]


def in_cell(X: np.ndarray, x: np.ndarray, h: float) -> np.ndarray:
    return np.asarray((X // h == x // h).all(axis=1))


def weights(X: np.ndarray, x: np.ndarray, h: float, *, inside: InCell = in_cell) -> np.ndarray:
    voters = inside(X, x, h)
    return voters / voters.sum() if voters.any() else np.full(len(X), 1 / len(X))


def cells(rng: np.random.Generator) -> Iterator[Case]:
    """Triples (X, x, h). Only quarters lie on a border, so rounding never decides the side."""
    yield by_hand(column(0.2, 1.1), [0.9], 1.0)
    yield by_hand(column(-0.3, 0.0), [0.6], 1.0)
    yield by_hand(column(-0.3, 1.4), [1.6], 1.0)
    yield by_hand(column(0.2, 0.4), [0.1], 0.3)
    yield by_hand(column(0.4, 1.5), [0.7], 1.5)
    yield by_hand(column(1.5, 1.7), [2.9], 1.5)
    yield by_hand(column(1.2, 1.9), [1.5], 1.5)
    yield by_hand(column(-1.6, -1.5), [-0.2], 1.5)
    yield by_hand(column(1.4999999, 1.6), [1.7], 1.5)
    yield by_hand(column(70000.3, 70000.6), [70000.2], 0.5)
    yield by_hand([[2], [4], [3]], [5], 3)
    yield by_hand(column(0.2, 0.7, 1.3), [2.6], 1.0)
    yield by_hand(column(0.2, 0.7, 5.3), [2.6], 1.0)
    yield by_hand(column(0.2, 0.7, 1.3), [-2.6], 1.0)
    yield by_hand(column(0.3, 0.3, 0.8, 1.4), [0.3], 1.0)
    yield by_hand([[0.6, 0.3], [0.2, 1.4]], [0.1, 0.7], 1.0)
    yield by_hand([[1.2, 0.3], [0.4, 1.6]], [0.1, 1.7], 1.0)
    yield by_hand([[1.3, 11.2], [11.4, 1.6], [1.5, 2.5]], [11.1, 1.2], 1.0)
    yield by_hand([[0.1, 0.1, 0.1], [0.8, 0.7, -0.2]], [0.9, 0.9, 0.9], 1.0)
    for n in range(7, 60, 6):
        d = 1 + n % 5 % 3
        points = (rng.integers(-13, 14, (n, d)) / 10 + 0.03).round(2)
        yield points[1:], points[0], float(rng.choice([0.3, 0.7, 1.3]))
        points = rng.integers(-5, 6, (n, d)) / 4
        yield points[1:], points[0], 0.75


WRONG_CELLS: dict[InCell, Text] = {
    lambda X, x, h: (np.trunc(X / h) == np.trunc(x / h)).all(axis=1): Text(
        "converting to an integer rounds towards 0, and merges the cells on either side.",
        "al convertir a entero redondeas hacia 0 y unes las celdas a ambos lados de 0.",
    ),
    lambda X, x, h: (np.round(X / h) == np.round(x / h)).all(axis=1): Text(
        "rounding to the nearest integer shifts the cells by h/2; use the floor.",
        "redondear al entero más cercano desplaza las celdas h/2; redondea hacia abajo.",
    ),
    lambda X, x, h: ((x // h <= X / h) & (X / h <= x // h + 1)).all(axis=1): Text(
        "your cells are closed, but a point on the upper border belongs to the next cell.",
        "tus celdas son cerradas, pero un punto del borde superior pertenece a la siguiente.",
    ),
    lambda X, x, h: ((x // h < X / h) & (X / h < x // h + 1)).all(axis=1): Text(
        "your cells are open, but a point on the lower border belongs to the cell.",
        "tus celdas son abiertas, pero un punto del borde inferior pertenece a la celda.",
    ),
    lambda X, x, h: in_cell(-X, -x, h): Text(
        "a point on a border goes to the cell below, but it belongs to the cell above.",
        "asignas un punto del borde a la celda inferior, pero pertenece a la superior.",
    ),
    lambda X, x, h: (abs(X - x) <= h / 2).all(axis=1): Text(
        "this is a window centred at x, but the cells are fixed: their corners are multiples of h.",
        "esa es una ventana centrada en x, pero las celdas son fijas: "
        "sus vértices son múltiplos de h.",
    ),
    lambda X, x, h: (X // h == x // h).any(axis=1): Text(
        "two points share a cell only if all their coordinates agree.",
        "dos puntos comparten celda solo si coinciden en todas las coordenadas.",
    ),
}
