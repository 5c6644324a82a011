"""Checks for the chapter on deep learning."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import KEEPS_INTEGERS, by_hand

Layers = list[tuple[np.ndarray, np.ndarray]]


def _input_gradient(
    layers: Layers, x: np.ndarray, *, slope: Callable[[np.ndarray], np.ndarray] = lambda z: z > 0
) -> np.ndarray:
    jacobian = np.eye(len(x))
    for W, b in layers[:-1]:
        z = W @ x + b
        x, jacobian = np.maximum(z, 0), slope(z)[:, None] * W @ jacobian
    return layers[-1][0][0] @ jacobian


def _networks(rng: np.random.Generator) -> Iterator[Case]:
    yield [by_hand([[0.7, -1.3]], [0.2])], np.array([2, 0])
    for x in (-1.2, 1.2, -1e-7, 0.0):
        yield [by_hand([[-0.3]], [0.0]), by_hand([[-1.7]], [0.1])], np.array([x])
    # A sum that is 0 is made of halves and quarters, so that it is 0 by any method.
    tent = [by_hand([[1.0], [1.0]], [0.0, -0.5]), by_hand([[2.0, -4.0]], [0.0])]
    for x in (0.3, 0.7, 0.5):
        yield tent, np.array([x])
    deeper = [
        tent[0],
        by_hand([[2.0, -4.0], [0.3, 1.1]], [-0.5, 0.2]),
        by_hand([[1.3, -0.7]], [0.4]),
    ]
    for x in (0.25, 0.4, 0.9):
        yield deeper, np.array([x])
    for sizes in 2 * ([3, 1], [2, 3, 1], [3, 3, 3, 1], [4, 6, 5, 7, 1], [5, 9, 7, 7, 6, 1]):
        layers = [(rng.normal(size=(m, n)), rng.normal(size=m)) for n, m in pairwise(sizes)]
        yield layers, rng.normal(size=sizes[0])


def _fewest_errors(labels: np.ndarray, changes: int, *, starts: tuple[int, ...] = (0, 1)) -> int:
    """Cut the points into changes + 1 runs, perhaps empty, whose answers alternate."""
    totals = []
    for start in starts:
        answers = (start + np.arange(changes + 1)) % 2
        best = np.zeros(changes + 1, dtype=int)
        for label in labels:
            best = np.minimum.accumulate(best) + (answers != label)
        totals.append(best.min())
    return int(min(totals))


def _labellings(rng: np.random.Generator) -> Iterator[Case]:
    for labels, changes in [
        ("1", 0),
        ("01", 1),
        ("10", 1),
        ("01", 5),
        ("000", 2),
        ("011", 0),
        ("101", 1),
        ("010", 2),
        ("0110", 3),
        ("011001", 1),
        ("001100", 1),
        ("0100111", 1),
        ("110110001", 2),
    ]:
        yield np.array([int(label) for label in labels]), changes
    # The sizes rise gently, so that a list of all labellings is stopped before it is enormous.
    for n in [*range(5, 24), 26, 29, 37, 60]:
        runs = np.repeat(np.arange(n) + rng.integers(2), rng.geometric(0.55, n))
        yield runs[:n] % 2, int(rng.integers(1 + n // 6, 2 + n // 3))


EXERCISES = [
    Exercise(
        id="deep-input-gradient",
        reference=_input_gradient,
        cases=_networks,
        mistakes={
            partial(_input_gradient, slope=np.ones_like): Text(
                "the factor σ′ is missing: an inactive unit passes nothing back.",
                "falta el factor σ′: una unidad inactiva no transmite nada hacia atrás.",
            ),
            partial(_input_gradient, slope=lambda z: z >= 0): Text(
                "a unit with z = 0 counts as active, but σ′(0) should be 0.",
                "cuentas como activa una unidad con z = 0, pero σ′(0) debe ser 0.",
            ),
            lambda layers, x: _input_gradient(layers, x).astype(x.dtype): KEEPS_INTEGERS,
            partial(_input_gradient, slope=lambda z: np.maximum(z, 0)): Text(
                "this multiplies by σ(z), where the chain rule has σ′(z).",
                "multiplicas por σ(z) donde la regla de la cadena lleva σ′(z).",
            ),
        },
    ),
    Exercise(
        id="deep-fewest-errors",
        reference=_fewest_errors,
        cases=_labellings,
        mistakes={
            partial(_fewest_errors, starts=(0,)): Text(
                "the classifier always starts with 0, but it may start with 1.",
                "tu clasificador siempre empieza en 0, pero puede empezar en 1.",
            ),
            lambda labels, changes: _fewest_errors(labels, max(changes - 1, 0)): Text(
                "one change too few: s changes make s + 1 runs.",
                "falta un cambio: s cambios dan s + 1 rachas.",
            ),
            lambda labels, changes: max(0, (len(labels) - changes) // 2): Text(
                "this formula holds only when the labels alternate.",
                "esa fórmula vale solo cuando las etiquetas se alternan.",
            ),
        },
    ),
]
