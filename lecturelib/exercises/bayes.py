"""Checks for the chapter on the Bayes rule."""

from collections.abc import Iterator

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import by_hand


def _table_risk(joint: np.ndarray) -> float:
    return float(1 - joint.max(axis=1).sum())


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([[0.3, 0.7]])
    yield by_hand([[0.2, 0.5, 0.3]])
    yield by_hand([[0.4, 0.2, 0.4]])
    yield by_hand([[0.6, 0.2], [0.05, 0.15]])
    yield by_hand([[0.0, 0.3], [0.7, 0.0]])
    yield by_hand([[0.9999995, 0.0], [2e-7, 3e-7]])
    yield by_hand([[0.0, 0.0], [0.1, 0.3], [0.3, 0.3]])
    yield by_hand([[0.0, 0.2, 0.1], [0.0, 0.0, 0.0], [0.0, 0.3, 0.4]])
    for rows, classes in [(3, 3), (2, 7), (5, 3), (13, 2), (23, 6)]:
        yield (rng.dirichlet(np.ones(rows * classes)).reshape(rows, classes),)


def _decide(etas: np.ndarray, cost: np.ndarray) -> np.ndarray:
    return (etas @ cost).argmin(axis=1)


def _decisions(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([[0.3, 0.7]], [[0, 1], [1, 0]])
    yield by_hand([[0.8, 0.2]], [[0, 1], [9, 0]])
    yield by_hand([[0.5, 0.5]], [[0, 1], [1, 0]])
    yield by_hand([[0.25, 0.75]], [[0, 3], [1, 0]])
    yield by_hand([[0.6, 0.4]], [[0.0, 0.3], [0.7, 0.0]])
    yield by_hand([[0.7, 0.3]], [[2.5, 1.2], [1.4, 0.6]])
    yield by_hand([[0.7, 0.3]], [[-1.2, -0.4], [0.6, -2.3]])
    yield by_hand([[0.499999, 0.500001]], [[0, 1], [1, 0]])
    yield by_hand([[0.1, 0.9]], [[0.0, 3e10], [7e10, 0.0]])
    yield by_hand([[0.1, 0.9]], [[0.0, 3e-12], [7e-12, 0.0]])
    yield by_hand([[0.6, 0.0, 0.4]], [[0, 1, 4], [1, 0, 1], [4, 1, 0]])
    yield by_hand([[0.25, 0.375, 0.375]], [[0, 1, 1], [1, 0, 1], [1, 1, 0]])
    for rows, classes in [(3, 3), (7, 2), (11, 3), (13, 5), (6, 7)]:
        cost = rng.uniform(-1, 6, (classes, classes)).round(2)
        yield rng.dirichlet(np.ones(classes), rows), cost
        # Eighths keep every sum exact, so that a tie is a tie by any method.
        etas = rng.multinomial(8, np.ones(classes) / classes, rows) / 8
        yield etas, rng.integers(1, 4, cost.shape) * (1 - np.eye(classes))


EXERCISES = [
    Exercise(
        id="bayes-table-risk",
        reference=_table_risk,
        cases=_tables,
        atol=1e-8,
        mistakes={
            lambda joint: joint.min(axis=1).sum(): Text(
                "the smallest entry of a row is its error only with two classes.",
                "el menor elemento de una fila es su error solo si hay dos clases.",
            ),
            lambda joint: joint.max(axis=1).sum(): Text(
                "this is the probability of being right.",
                "esa es la probabilidad de acertar.",
            ),
            lambda joint: 1 - joint.sum(axis=0).max(): Text(
                "this is the best constant answer; the Bayes rule chooses row by row.",
                "esa es la mejor respuesta constante; la regla de Bayes elige fila por fila.",
            ),
            lambda joint: 1 - joint.max(axis=0).sum(): Text(
                "the maximum should run along each row, over the classes.",
                "el máximo debe tomarse en cada fila, sobre las clases.",
            ),
        },
    ),
    Exercise(
        id="bayes-cheapest-decision",
        reference=_decide,
        cases=_decisions,
        mistakes={
            lambda etas, cost: etas.argmax(axis=1): Text(
                "this is the most probable class, which ignores the costs.",
                "esa es la clase más probable, que no tiene en cuenta los costos.",
            ),
            lambda etas, cost: (etas @ cost.T).argmin(axis=1): Text(
                "the costs are transposed: a row is the truth and a column the answer.",
                "traspones los costos: la fila es la clase verdadera; la columna, la respuesta.",
            ),
            lambda etas, cost: len(cost) - 1 - (etas @ cost)[:, ::-1].argmin(axis=1): Text(
                "a tie goes to the highest answer, but it should go to the lowest.",
                "das el empate a la respuesta mayor, pero le corresponde a la menor.",
            ),
            lambda etas, cost: np.where(etas > 0, etas @ cost, np.inf).argmin(axis=1): Text(
                "the cheapest answer may be a class of probability 0.",
                "la respuesta más barata puede ser una clase de probabilidad 0.",
            ),
            lambda etas, cost: _decide(etas, cost - np.diag(np.diag(cost))): Text(
                "a right answer may have a cost too: the diagonal need not be zero.",
                "acertar también puede tener un costo: la diagonal no tiene por qué ser nula.",
            ),
        },
    ),
]
