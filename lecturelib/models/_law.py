"""What a model needs from a law of X, and the three kinds of law that can be integrated."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._settings import as_count
from lecturelib.models._inputs import Array, Seed, as_points


class Law(ABC):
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
        X = self._draw(as_count(size, "size", 0), np.random.default_rng(random_state))
        return X[:, 0] if self.dim == 1 else X


class LineLaw(Law):
    """A law with a density on the line: integrated between its quantiles."""

    @property
    @abstractmethod
    def _knots(self) -> Array:
        """Quantiles that reach far into both tails, and the finite ends of the support."""

    @abstractmethod
    def _tails(self, x: Array) -> tuple[Array, Array]:
        """P(X ≤ x) and P(X > x), each accurate when it is small."""


class DiscreteLaw(Law):
    """A law on countably many points of the line: integrated by a sum."""

    discrete = True

    @property
    @abstractmethod
    def _atoms(self) -> tuple[Array, Array]:
        """The points and their masses."""


class SpaceLaw(Law):
    """A law with a density in two or more dimensions: integrated as the image of a cube."""

    @property
    def _cube_dim(self) -> int:
        return self.dim

    @abstractmethod
    def _from_cube(self, U: Array) -> tuple[Array, Array]:
        """Points and relative weights that follow the law when U is uniform on the unit cube."""


def atoms(law: Law) -> tuple[Array, Array]:
    """The points of a discrete law, as rows, and their masses."""
    points = np.concatenate([part._atoms[0] for _, part in law._parts])
    masses = np.concatenate([weight * part._atoms[1] for weight, part in law._parts])
    return points[masses > 0, None], masses[masses > 0]
