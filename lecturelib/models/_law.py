"""What a model needs from a law of X, and what its integrals have in common."""

import warnings
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._settings import as_count
from lecturelib.models._copies import HoldsLaws
from lecturelib.models._inputs import Array, Seed, as_points

MAX_NUMBERS = 10**8  # in a sample, counting four working numbers beside each point
NO_MEAN = (
    "The expectation is infinite, or too much of it lies in far tails or at a singularity to be "
    "computed. Use a bounded function, or a law with lighter tails."
)


class Law(HoldsLaws, ABC):
    """A law on ℝᵈ. `pdf` and `logpdf` take a point in each row, as a model's methods do."""

    dim = 1
    discrete = False

    @abstractmethod
    def _log_density(self, X: Array) -> Array:
        """The log of the density, or of the mass function, at the rows of X."""

    @abstractmethod
    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        """n independent points, as an (n, dim) array."""

    @property
    def _parts(self) -> list[tuple[float, Any]]:
        """The law as a weighted sum of laws that are not mixtures."""
        return [(1.0, self)]

    def logpdf(self, X: ArrayLike) -> Array:
        """The logarithm of `pdf`, accurate where `pdf` underflows."""
        values = self._log_density(as_points(X, self.dim))
        return values if np.ndim(X) else values[0]

    def pdf(self, X: ArrayLike) -> Array:
        """The density at each row of X; for a discrete law, the mass function."""
        return np.exp(self.logpdf(X))

    def rvs(self, size: int = 1, *, random_state: Seed = None) -> Array:
        """Independent draws, of shape ``(size,)`` on the line and ``(size, dim)`` otherwise."""
        X = self._draw(self._as_size(size, "size"), np.random.default_rng(random_state))
        return X[:, 0] if self.dim == 1 else X

    def _as_size(self, n: int, name: str) -> int:
        return as_count(n, name, 0, MAX_NUMBERS // (self.dim + 4))


class SpaceLaw(Law):
    """A law with a density in two or more dimensions: integrated as the image of a cube."""

    @property
    def _cube_dim(self) -> int:
        return self.dim

    @abstractmethod
    def _from_cube(self, U: Array) -> tuple[Array, Array]:
        """Points and relative weights that follow the law when U is uniform on the unit cube."""

    def _wider(self, in_tails: bool) -> list["SpaceLaw"]:
        """Laws whose points reach what matters in this one's tails, if anything does."""
        return []


def atoms(law: Law) -> tuple[Array, Array]:
    """The points of a discrete law, as rows, and their masses."""
    points = np.concatenate([part._atoms[0] for _, part in law._parts])
    masses = np.concatenate([weight * part._atoms[1] for weight, part in law._parts])
    return points[masses > 0, None], masses[masses > 0]


def weighted_sum(weights: Array, values: Array, far: Any = None, accuracy: float = 1e-3) -> float:
    """Σ weights·values, unless it hangs on the far points, which only stand in for a tail."""
    terms, far = weights * values, weights < 1e-12 if far is None else far
    if np.abs(terms[far]).sum() > accuracy * np.abs(terms).sum() + weights[far].sum():
        raise ValueError(NO_MEAN)
    return float(terms.sum())


def warn_rough(error: float) -> None:
    warnings.warn(
        f"The integral is only good to about {error:.0e}: the function is too rough.",
        RuntimeWarning,
        stacklevel=4,
    )
