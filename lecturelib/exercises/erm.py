"""Checks for the chapter on empirical risk minimisation."""

from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import by_hand


def _least_over(thresholds: ArrayLike, x: np.ndarray, y: np.ndarray) -> float:
    return float((np.less.outer(thresholds, x) != y).mean(axis=1).min())


def _least_risk(x: np.ndarray, y: np.ndarray) -> float:
    return _least_over([-np.inf, *x], x, y)


def _cutting_anywhere(labels: np.ndarray) -> float:
    """The least risk when the labels may be cut at any place in the order given."""
    return _least_risk(np.arange(len(labels)), labels)


def _samples(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([0.4], [1])
    yield by_hand([1.3, 2.7], [0, 1])
    yield by_hand([1.3, 2.7], [0, 0])
    yield by_hand([1.3, 2.7], [1, 0])
    yield by_hand([2.7, 1.3], [1, 0])
    yield by_hand([1.3, 1.3], [0, 1])
    yield by_hand([1.3, 1.3], [1, 0])
    yield by_hand([-3e12, -1.2], [1, 1])
    yield by_hand([-1.2, 3e12], [0, 0])
    yield by_hand([1e-12, 2e-12], [0, 1])
    yield by_hand([2, 0, 4], [1, 1, 0])
    yield by_hand([1.2, 9.5, 0.3], [1, 1, 0])
    yield by_hand([3, 1, 2, 2], [1, 0, 0, 1])
    # The only perfect thresholds lie in a gap that an even grid steps over.
    yield by_hand([0.0, 3.14159, 3.1416, 1000.0], [0, 0, 1, 1])
    yield by_hand([0.1, 0.2, 0.3, 0.4, 0.5], [0, 1, 0, 0, 1])
    for n in (5, 7, 13, 30, 61):
        for decimals in (0, 3):
            x = rng.normal(size=n).round(decimals) + 0.3
            yield x, (x + rng.normal(size=n) > 0).astype(int)


def _shatters(table: np.ndarray, columns: Iterable[int]) -> bool:
    chosen = list(columns)
    return bool(len({tuple(row) for row in table[:, chosen]}) == 2 ** len(chosen))


def _shattered_by_size(table: np.ndarray) -> list[list[bool]]:
    """For each size from 1 up, whether each set of that many columns is shattered."""
    columns = range(table.shape[1])
    return [[_shatters(table, c) for c in combinations(columns, k + 1)] for k in columns]


def _vc_dimension(table: np.ndarray) -> int:
    return sum(map(any, _shattered_by_size(table)))


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    for rows in [
        "0 1",
        "01",
        "1 1",
        "00 01",
        "00 10",
        "00 01 10 11",
        "00 01 01 11",
        "000 001 011 111",
        "000 001 110 111",
        "000 001 100 111",
        "000 001 010 111",
        "000 011 101 110",
        "0000 0001 0010 0100 1000",
        "0000000000 0000000001",
        "0000 0001 0010 0111 1000 1101 1110 1111",
    ]:
        yield by_hand([[int(bit) for bit in row] for row in rows.split()])
    for shape in [(5, 3), (6, 5), (7, 9), (11, 5), (13, 6), (23, 6), (45, 7)]:
        yield (rng.integers(2, size=shape),)
    for size in (3, 4, 5):
        cube = np.array(list(np.ndindex((2,) * size)))
        yield (rng.permutation(np.insert(cube, [0, 2], 0, axis=1)),)
        yield (rng.permutation(cube)[1:],)


_NONE_BELOW = Text(
    "a threshold below all the points, which labels them all 1, is missing.",
    "falta un umbral menor que todos los puntos, que los etiqueta a todos con 1.",
)
_SPLITS_TIES = Text(
    "you cut between equal values of x, which no threshold can separate.",
    "cortas entre valores iguales de x, que ningún umbral puede separar.",
)
_USES_A_GRID = Text(
    "a grid of thresholds can miss the best one; take them from the values of x.",
    "una malla de umbrales puede saltarse el mejor; tómalos de los valores de x.",
)

EXERCISES = [
    Exercise(
        id="erm-best-half-line",
        reference=_least_risk,
        cases=_samples,
        mistakes={
            lambda x, y: _least_over(x, x, y): _NONE_BELOW,
            lambda x, y: _least_over(x[y == 0], x, y) if 0 in y else 0: _NONE_BELOW,
            lambda x, y: _least_over(np.nextafter(x, -np.inf), x, y): Text(
                "a threshold above all the points, which labels them all 0, is missing.",
                "falta un umbral mayor que todos los puntos, que los etiqueta a todos con 0.",
            ),
            lambda x, y: _least_over(np.linspace(0, 1, 101), x, y): _USES_A_GRID,
            lambda x, y: _least_over(np.linspace(x.min() - 1, x.max(), 1000), x, y): _USES_A_GRID,
            lambda x, y: _least_over([*(x - 1e-9), np.inf], x, y): Text(
                "a fixed small step can jump over a value of x; take the values themselves.",
                "un paso fijo, por pequeño que sea, puede saltarse un valor de x; usa los valores.",
            ),
            lambda x, y: _least_risk(x, 1 - y): Text(
                "you count the right answers as errors, or say 1 on the left of the threshold.",
                "cuentas los aciertos como errores, o dices 1 a la izquierda del umbral.",
            ),
            lambda x, y: _cutting_anywhere(y[np.argsort(x, kind="stable")]): _SPLITS_TIES,
            lambda x, y: _cutting_anywhere(y[np.lexsort((y, x))]): _SPLITS_TIES,
            lambda x, y: min(_least_risk(x, y), _least_risk(x, 1 - y)): Text(
                "you allow both orientations, but this class says 1 only on the right.",
                "admites las dos orientaciones, pero esta clase dice 1 solo a la derecha.",
            ),
            lambda x, y: len(y) * _least_risk(x, y): Text(
                "this is the number of errors; divide it by n.",
                "ese es el número de errores; divídelo por n.",
            ),
        },
    ),
    Exercise(
        id="erm-table-dimension",
        reference=_vc_dimension,
        cases=_tables,
        mistakes={
            lambda table: sum(map(all, _shattered_by_size(table))): Text(
                "you ask that every set of that size be shattered, but one is enough.",
                "pides que se fragmenten todos los conjuntos de ese tamaño, pero basta con uno.",
            ),
            lambda table: sum(_shatters(table, range(k + 1)) for k in range(table.shape[1])): Text(
                "you try only the first columns, but the shattered set may be any subset.",
                "pruebas solo las primeras columnas, pero puede servir cualquier subconjunto.",
            ),
            lambda table: int(np.log2(len(np.unique(table, axis=0)))): Text(
                "the logarithm of the number of classifiers is only an upper bound.",
                "el logaritmo del número de clasificadores es solo una cota superior.",
            ),
            lambda table: min(table.shape[1], int(np.log2(len(table)))): Text(
                "you count all the rows; count those that differ on the chosen columns.",
                "cuentas todas las filas; cuenta las que difieren en las columnas elegidas.",
            ),
            lambda table: min(_vc_dimension(table), table.shape[1] - 1): Text(
                "you never try all the columns together, and they too may be shattered.",
                "nunca pruebas todas las columnas juntas, que también pueden fragmentarse.",
            ),
            lambda table: _vc_dimension(table) + 1: Text(
                "this is the first size at which shattering fails; the dimension is one less.",
                "ese es el primer tamaño sin conjuntos fragmentados; la dimensión es el anterior.",
            ),
        },
    ),
]
