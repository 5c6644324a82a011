"""Checks for the chapter on neural networks."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import KEEPS_INTEGERS, by_hand, column


def _perceptron(
    X: np.ndarray,
    y: np.ndarray,
    passes: int,
    *,
    constant: int = 1,
    on_ties: tuple[int, ...] = (0, 1),
    dtype: type = float,
) -> np.ndarray:
    signed = (2 * y - 1)[:, None] * np.column_stack([np.full(len(X), constant), X])
    w: np.ndarray = np.zeros(signed.shape[1], dtype)
    for z, label in [*zip(signed, y, strict=True)] * passes:
        if w @ z < 0 or (w @ z == 0 and label in on_ties):
            w[:] = w + z
    return w


def _perceptron_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand(column(0.3), [1], 1)
    yield by_hand(column(-1.7), [0], 1)
    yield by_hand(column(0.5, -0.5), [1, 0], 5)
    yield by_hand(column(2, -0.5), [1, 1], 1)
    yield by_hand(column(1, -0.9999999), [1, 1], 1)
    for passes in (1, 3, 11):
        yield by_hand(column(1.3, 2.9), [0, 1], passes)
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    yield by_hand(corners, [0, 0, 0, 1], 10)
    yield by_hand(corners, [0, 1, 1, 0], 3)
    for n, d, passes in (3, 3, 2), (7, 1, 23), (9, 2, 7), (13, 3, 3), (21, 5, 6):
        yield rng.normal(0.4, 2, (n, d)), rng.integers(2, size=n), passes
        # Halves keep every tie exact, however the inner product is computed.
        yield rng.integers(-3, 4, (n, d)) / 2, rng.integers(2, size=n), passes


def _slopes(knots: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.diff(values) / np.diff(knots)


def _hinge_weights(knots: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.diff(_slopes(knots, values), prepend=0)


def _hinge_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([0.0, 2.0], [1.0, 7.0])
    yield by_hand([-0.3, 6.7], [1.4, 1.1])
    yield by_hand([0.0, 1.0, 2.0], [0.0, 1.0, 0.0])
    yield by_hand([0.0, 1.0, 3.0], [2.0, 4.0, 8.0])
    yield by_hand([-1.5, 0.1, 0.6], [-0.7, -0.7, 0.4])
    yield by_hand([-1, 2, 7], [3, 1, 4])
    yield by_hand([0.1, 0.1003, 40.0], [0.2, 0.9, -0.6])
    for size in (4, 5, 6, 7, 11, 19):
        yield (np.cumsum(rng.uniform(0.2, 2, size)) - 3).round(2), rng.normal(0, 2, size).round(2)


EXERCISES = [
    Exercise(
        id="nn-perceptron",
        reference=_perceptron,
        cases=_perceptron_cases,
        atol=1e-9,
        mistakes={
            partial(_perceptron, on_ties=()): Text(
                "the weights never leave 0. Update also when the inner product is exactly 0.",
                "los pesos nunca salen de 0. Actualiza también cuando el producto interno es 0.",
            ),
            partial(_perceptron, on_ties=(1,)): Text(
                "an inner product of exactly 0 calls for an update, even if the label is 0.",
                "un producto interno igual a 0 exige actualizar, aunque la etiqueta sea 0.",
            ),
            partial(_perceptron, dtype=int): Text(
                "the weights are in an array of integers, which drops their fractions.",
                "guardas los pesos en un array de enteros, que descarta sus decimales.",
            ),
            partial(_perceptron, constant=0): Text(
                "the intercept is never updated. Put a coordinate 1 before each row.",
                "no actualizas el término independiente. Antepón una coordenada 1 a cada fila.",
            ),
            lambda X, y, passes: _perceptron(X, y, 1): Text(
                "you go through the sample only once.",
                "recorres la muestra una sola vez.",
            ),
            lambda X, y, passes: np.roll(_perceptron(X, y, passes), -1): Text(
                "the intercept comes last, but it should come first.",
                "pones el término independiente al final, pero va al principio.",
            ),
            lambda X, y, passes: _perceptron(X[y == 1], y[y == 1], passes): Text(
                "points of class 0 never move the weights. Turn the labels into −1 and 1.",
                "los puntos de la clase 0 no mueven los pesos. Convierte las etiquetas en −1 y 1.",
            ),
        },
    ),
    Exercise(
        id="nn-hinges",
        reference=_hinge_weights,
        cases=_hinge_cases,
        atol=1e-9,
        mistakes={
            _slopes: Text(
                "these are the slopes. Earlier neurons stay on, so each adds a change of slope.",
                "esas son las pendientes. Las neuronas anteriores siguen activas, así que cada "
                "una aporta un cambio de pendiente.",
            ),
            lambda knots, values: np.diff(np.diff(values), prepend=0): Text(
                "each rise must be divided by the width of its own cell.",
                "hay que dividir cada incremento por el ancho de su propia celda.",
            ),
            lambda knots, values: np.diff(_slopes(knots, values)): Text(
                "the first neuron is missing: it takes the slope from 0 to that of the first cell.",
                "falta la primera neurona, que lleva la pendiente de 0 a la de la primera celda.",
            ),
            lambda knots, values: _hinge_weights(knots, values).astype(knots.dtype): KEEPS_INTEGERS,
        },
    ),
]
