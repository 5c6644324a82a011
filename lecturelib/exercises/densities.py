"""Checks for the chapter on classes with densities."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from lecturelib.exercises import Case, Exercise, Text
from lecturelib.exercises._cases import by_hand


def _overlap(f0: np.ndarray, f1: np.ndarray, p: float) -> float:
    return float(np.minimum((1 - p) * f0, p * f1).sum())


def _list_masses(rates: np.ndarray) -> np.ndarray:
    """The probability of each of the 2ᵈ lists of independent symptoms."""
    return reduce(np.kron, np.column_stack([1 - rates, rates]))


def _symptom_risk(rates0: np.ndarray, rates1: np.ndarray, p: float) -> float:
    return _overlap(_list_masses(rates0), _list_masses(rates1), p)


def _skipping_ties(rates0: np.ndarray, rates1: np.ndarray, p: float) -> float:
    f0, f1 = _list_masses(rates0), _list_masses(rates1)
    return _overlap(f0 * ((1 - p) * f0 != p * f1), f1, p)


def _best_single_symptom(rates0: np.ndarray, rates1: np.ndarray, p: float) -> float:
    return min(_symptom_risk(rates0[[i]], rates1[[i]], p) for i in range(len(rates0)))


def _symptoms(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([0.2], [0.9], 0.5)
    yield by_hand([0.2], [0.9], 0.3)
    yield by_hand([0.7], [0.4], 0.6)
    yield by_hand([0.25], [0.75], 0.25)
    yield by_hand([0.2, 0.1], [0.7, 0.6], 0.5)
    yield by_hand([0.0, 0.6], [0.3, 1.0], 0.4)
    yield by_hand([1.0, 0.3], [0.6, 0.0], 0.7)
    yield by_hand([0.0, 0.3], [0.0, 0.8], 0.4)
    yield by_hand([0.3, 0.6], [0.3, 0.6], 0.7)
    yield by_hand([0.3, 0.3, 0.3], [0.8, 0.8, 0.8], 0.45)
    yield by_hand([0.001, 0.02, 0.9], [0.97, 0.8, 0.1], 0.003)
    for d in (3, 5, 7, 10):
        yield *rng.uniform(0.05, 0.95, (2, d)).round(3), round(rng.uniform(0.2, 0.8), 3)


def _minimax_risk(f0: np.ndarray, f1: np.ndarray) -> float:
    """The hardest prior is one at which the Bayes rule changes its answer at some point."""
    return max(_overlap(f0, f1, a / (a + b)) for a, b in zip(f0, f1, strict=True) if a + b > 0)


def _without_a_coin(f0: np.ndarray, f1: np.ndarray) -> float:
    says_one = np.array(list(np.ndindex((2,) * len(f0))))
    return float(np.maximum(says_one @ f0, (1 - says_one) @ f1).min())


def _mass_functions(rng: np.random.Generator) -> Iterator[Case]:
    yield by_hand([0.8, 0.2], [0.2, 0.8])
    yield by_hand([1.0, 0.0], [0.7, 0.3])  # a sharp peak, which a grid of step 0.001 misses
    yield by_hand([0.1, 0.9], [0.0, 1.0])
    yield by_hand([0.07, 0.93], [1.0, 0.0])
    yield by_hand([0.3, 0.7], [0.3, 0.7])
    yield by_hand([1.0, 0.0], [0.0, 1.0])
    yield by_hand([0.0, 0.9, 0.1], [0.0, 0.4, 0.6])
    yield by_hand([0.2, 0.6, 0.2], [0.1, 0.2, 0.7])
    yield by_hand([0.1, 0.1, 0.8], [0.4, 0.4, 0.2])
    yield by_hand([0.01, 0.3, 0.69], [0.1, 0.6, 0.3])
    for size in (3, 5, 7):
        yield tuple(rng.multinomial(1000, rng.dirichlet(np.ones(size), 2)) / 1000)


EXERCISES = [
    Exercise(
        id="densities-symptoms",
        reference=_symptom_risk,
        cases=_symptoms,
        mistakes={
            lambda rates0, rates1, p: _symptom_risk(rates0, rates1, 0.5): Text(
                "the prior is ignored: the two classes are weighted equally.",
                "no usas la probabilidad a priori: das el mismo peso a las dos clases.",
            ),
            lambda rates0, rates1, p: 2 * _symptom_risk(rates0, rates1, 0.5): Text(
                "the masses must be weighted by 1 − p and p before taking the minimum.",
                "hay que ponderar las masas por 1 − p y p antes de tomar el mínimo.",
            ),
            lambda rates0, rates1, p: _symptom_risk(rates0, rates1, 1 - p): Text(
                "the weights are exchanged: p goes with class 1.",
                "los pesos están intercambiados: p corresponde a la clase 1.",
            ),
            _skipping_ties: Text(
                "a list at which the two classes tie is left out, but there too the doctor errs.",
                "omites las listas en que las dos clases empatan, pero ahí también hay errores.",
            ),
            _best_single_symptom: Text(
                "this uses the best single symptom; the Bayes rule sees the whole list.",
                "usas solo el mejor síntoma; la regla de Bayes ve la lista entera.",
            ),
        },
    ),
    Exercise(
        id="densities-hardest-prior",
        reference=_minimax_risk,
        cases=_mass_functions,
        atol=1e-4,
        mistakes={
            lambda f0, f1: _overlap(f0, f1, 0.5): Text(
                "this is the Bayes risk for p = 1/2, which need not be the hardest prior.",
                "ese es el riesgo de Bayes para p = 1/2, que no siempre es el caso más difícil.",
            ),
            lambda f0, f1: max(f0[f1 > f0].sum(), f1[f1 <= f0].sum()): Text(
                "this is the worst error rate of the rule built for p = 1/2.",
                "esa es la peor tasa de error de la regla construida para p = 1/2.",
            ),
            _without_a_coin: Text(
                "you try only classifiers, but a test may toss a coin, and so do better.",
                "pruebas solo clasificadores, pero un test puede lanzar una moneda y ganarles.",
            ),
        },
    ),
]
