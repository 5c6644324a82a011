"""Finite mixtures of laws."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from lecturelib._settings import as_count
from lecturelib.models._adapt import from_scipy
from lecturelib.models._inputs import Array, as_shares
from lecturelib.models._law import Law

BLOCK = 8192  # rows at a time: the table of component densities then stays in the cache


class Mixture(Law):
    """The law with density Σ wⱼ fⱼ: pick component j with probability wⱼ, then draw from it.

    Parameters
    ----------
    components : sequence of laws
        Any laws that `DensityModel` accepts, mixtures too. They share one dimension, and
        are all discrete or all continuous. There may be 10,000, but the risks of a model with a
        density on the line take quadratic time, and are refused past 1,000 in all.
    weights : sequence of float, optional
        Nonnegative, with sum 1. Equal by default.

    Examples
    --------
    >>> from scipy.stats import uniform
    >>> law = Mixture([uniform(0, 1), uniform(0, 2)], weights=[0.2, 0.8])
    >>> law.pdf([0.5, 1.5, 2.5]).round(3)
    array([0.6, 0.4, 0. ])
    >>> law.rvs(5, random_state=0).shape
    (5,)
    """

    def __init__(self, components: Iterable[Any], weights: ArrayLike | None = None) -> None:
        self.components = tuple(components) if isinstance(components, Iterable) else ()
        if not self.components:
            raise ValueError(f"components must be a list of at least one law, got {components!r}.")
        as_count(len(self.components), "The number of components", 1, 10_000)
        laws = as_laws({f"components[{j}]": law for j, law in enumerate(self.components)})
        self.weights = as_shares(weights, "weights", len(laws))
        self.dim, self.discrete = laws[0].dim, laws[0].discrete
        self._flat = [
            (weight * share, part)
            for weight, law in zip(self.weights, laws, strict=True)
            for share, part in law._parts
            if weight * share > 0
        ]

    @property
    def _parts(self) -> list[tuple[float, Any]]:
        return self._flat

    def _log_density(self, X: Array) -> Array:
        blocks = np.split(X, range(BLOCK, len(X), BLOCK))
        return np.concatenate([self._log_sum(block) for block in blocks])

    def _log_sum(self, X: Array) -> Array:
        logs = np.array([np.log(weight) + part._log_density(X) for weight, part in self._parts])
        largest = logs.max(axis=0)
        shift = np.where(np.isfinite(largest), largest, 0)
        with np.errstate(divide="ignore", over="ignore"):
            return shift + np.log(np.exp(logs - shift).sum(axis=0))

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        weights, parts = zip(*self._parts, strict=True)
        return draw_from(parts, rng.choice(len(parts), size=n, p=weights), rng)


def draw_from(laws: Sequence[Law], choices: Any, rng: np.random.Generator) -> Array:
    """Row i is drawn from ``laws[choices[i]]``."""
    X = np.empty((len(choices), laws[0].dim))
    for j in np.unique(choices):
        rows = np.flatnonzero(choices == j)
        X[rows] = laws[j]._draw(len(rows), rng)
    return X


def as_law(law: Any, name: str) -> Law:
    if isinstance(law, stats.Mixture):
        return Mixture([as_law(part, name) for part in law.components], law.weights)
    return law if isinstance(law, Law) else from_scipy(law, name)


def as_laws(given: dict[str, Any]) -> list[Law]:
    """Laws whose densities can be added and compared, from a table of them by name."""
    names, laws = list(given), [as_law(law, name) for name, law in given.items()]
    for law, name in zip(laws, names, strict=True):
        if law.dim != laws[0].dim:
            raise ValueError(
                f"{names[0]} has dimension {laws[0].dim} and {name} has dimension {law.dim}. "
                "Use laws of the same dimension."
            )
        if law.discrete != laws[0].discrete:
            raise ValueError(
                f"One of {names[0]} and {name} is discrete and the other continuous, so their "
                "densities cannot be compared. Use laws of the same kind."
            )
    return laws
