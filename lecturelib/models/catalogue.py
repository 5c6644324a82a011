"""Named laws that the chapters share."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from lecturelib._settings import as_count, as_number
from lecturelib.models._inputs import Array, as_finite
from lecturelib.models._law import Law
from lecturelib.models._multivariate import Box, Normal
from lecturelib.models.density import DensityModel
from lecturelib.models.eta import EtaModel
from lecturelib.models.mixture import Mixture, as_law


def uniform_box(low: ArrayLike, high: ArrayLike) -> Law:
    """The uniform law on the box with corners ``low`` and ``high``, to use as μ, f₀ or f₁.

    Two numbers give an interval; a number beside a sequence is repeated in each coordinate.

    >>> uniform_box([0, 0], [2, 1]).pdf([[1, 0.5], [3, 0.5]])
    array([0.5, 0. ])
    """
    a, b = np.atleast_1d(as_finite(low, "low"), as_finite(high, "high"))
    if a.ndim > 1 or b.ndim > 1 or not (len(a) == len(b) > 0 or min(len(a), len(b)) == 1):
        raise ValueError(f"low and high must be points of one dimension, got {low!r} and {high!r}.")
    a, b = np.broadcast_arrays(a, b)
    if (a >= b).any():
        raise ValueError(f"low must be below high in every coordinate, got {low!r} and {high!r}.")
    return Box(a.copy(), b.copy()) if len(a) > 1 else as_law(stats.uniform(*a, *(b - a)), "The box")


def normals(distance: float = 2.0, p: float = 0.5, dim: int = 1) -> DensityModel:
    """Normal classes with identity covariance, and means 0 and distance·e₁; dim ≤ 2,000.

    Plot the first coordinate on [−4, distance + 4], and the others on [−4, 4].

    >>> round(normals(distance=2, dim=5).bayes_risk(), 6)
    0.158655
    """
    distance, dim = as_number(distance, "distance"), as_count(dim, "dim", 1, 2000)
    if dim == 1:
        return DensityModel(stats.norm(0, 1), stats.norm(distance, 1), p)
    identity = np.eye(dim)
    f0, f1 = (stats.multivariate_normal(shift * identity[0], identity) for shift in (0, distance))
    return DensityModel(f0, f1, p)


def linear_eta() -> EtaModel:
    """X uniform on [0, 1], and η(x) = x. Plot on [0, 1].

    >>> round(linear_eta().bayes_risk(), 9)
    0.25
    """
    return EtaModel(stats.uniform(0, 1), _linear)


def wave(periods: float = 2, amplitude: float = 0.4) -> EtaModel:
    """X uniform on [0, 1], and η(x) = 1/2 + amplitude·sin(2π·periods·x). Plot on [0, 1].

    With whole periods the Bayes risk is 1/2 − 2·amplitude/π.

    >>> round(wave().bayes_risk(), 6)
    0.245352
    """
    periods, amplitude = as_number(periods, "periods", 0), as_number(amplitude, "amplitude", 0, 0.5)
    return EtaModel(stats.uniform(0, 1), partial(_wave, periods, amplitude))


def xor(spread: float = 0.6) -> DensityModel:
    """Round normal clouds of deviation ``spread`` at (±1, ±1). Plot on [−3, 3]².

    The classes are equally likely; class 1 has the two centres whose coordinates differ in sign.

    >>> round(xor().bayes_risk(), 3)
    0.091
    """
    return _clouds(np.array([[1, 1], [-1, -1]]), np.array([[1, -1], [-1, 1]]), spread)


def moons(spread: float = 0.5) -> DensityModel:
    """Two interlocking half circles, each of eight normal clouds. Plot on [−3, 3]².

    The classes are equally likely. Class 0 is the upper arc, of radius 1.4 round (−0.7, −0.35),
    and class 1 its reflection in the origin. Each cloud has deviation ``spread``.

    >>> round(moons().bayes_risk(), 2)
    0.15
    """
    arc = _on_circle(1.4, np.linspace(0, np.pi, 8)) - [0.7, 0.35]
    return _clouds(arc, -arc, spread)


def rings(spread: float = 0.42) -> DensityModel:
    """Two circles of normal clouds round the origin. Plot on [−3, 3]².

    The classes are equally likely. Class 1 has 6 clouds at radius 0.8, and class 0 has 16 at
    radius 2. Each cloud has deviation ``spread``.

    >>> round(rings().bayes_risk(), 2)
    0.08
    """
    outer = _on_circle(2.0, 2 * np.pi * np.arange(16) / 16)
    inner = _on_circle(0.8, 2 * np.pi * np.arange(6) / 6)
    return _clouds(outer, inner, spread)


def _linear(X: Array) -> Array:
    return np.clip(X[:, 0], 0, 1)


def _wave(periods: float, amplitude: float, X: Array) -> Array:
    return 0.5 + amplitude * np.sin(2 * np.pi * periods * X[:, 0])


def _on_circle(radius: float, angles: Array) -> Array:
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _clouds(centres0: Array, centres1: Array, spread: float) -> DensityModel:
    cov = as_number(spread, "spread", 1e-6) ** 2 * np.eye(2)
    f0, f1 = (Mixture(Normal(mean, cov) for mean in centres) for centres in (centres0, centres1))
    return DensityModel(f0, f1)
