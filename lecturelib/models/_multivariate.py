"""Laws in two or more dimensions, each with its map from the unit cube."""

from typing import Any

import numpy as np
from scipy import stats
from scipy.special import ndtri

from lecturelib.models._inputs import Array
from lecturelib.models._law import SpaceLaw


class Normal(SpaceLaw):
    """The law of mean + root·Z, with Z standard normal and root·rootᵀ = cov."""

    def __init__(self, mean: Array, cov: Array) -> None:
        self.mean, self.cov, self.dim = mean, cov, len(mean)
        self.root = np.linalg.cholesky(cov)
        self.whiten = np.linalg.inv(self.root)
        self.log_peak = -np.log(np.diag(self.root)).sum() - self.dim * np.log(2 * np.pi) / 2

    def _log_density(self, X: Array) -> Array:
        Z = self.whiten @ np.subtract(X.T, self.mean[:, None], order="C")
        return self.log_peak - np.einsum("ij,ij->j", Z, Z) / 2

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        return rng.standard_normal((n, self.dim)) @ self.root.T + self.mean

    def _from_cube(self, U: Array) -> tuple[Array, Array]:
        return self.mean + ndtri(U) @ self.root.T, np.ones(len(U))

    def _wider(self, in_tails: bool) -> list[SpaceLaw]:
        # This variance is the best for an event four deviations away, in an unknown direction.
        return [Normal(self.mean, self.cov * (1 + 16 / self.dim))] if in_tails else []


class Student(SpaceLaw):
    """scipy's multivariate t: a normal vector divided by an independent √(χ²/df)."""

    def __init__(self, law: Any) -> None:
        self.law, self.dim = law, law.dim
        self.root = np.linalg.cholesky(law.shape)

    @property
    def _cube_dim(self) -> int:
        return self.dim + 1

    def _log_density(self, X: Array) -> Array:
        return np.reshape(self.law.logpdf(X), len(X))

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        return np.reshape(self.law.rvs(size=n, random_state=rng), (n, self.dim))

    def _from_cube(self, U: Array) -> tuple[Array, Array]:
        divisor = np.sqrt(stats.chi2.ppf(U[:, :1], self.law.df) / self.law.df)
        return self.law.loc + ndtri(U[:, 1:]) @ self.root.T / divisor, np.ones(len(U))

    def _wider(self, in_tails: bool) -> list[SpaceLaw]:
        df = max(self.law.df / 4, 0.25)
        return [Student(stats.multivariate_t(self.law.loc, self.law.shape, df))]


class Box(SpaceLaw):
    """The uniform law on a product of intervals."""

    def __init__(self, low: Array, high: Array) -> None:
        self.low, self.high, self.dim = low, high, len(low)

    def _log_density(self, X: Array) -> Array:
        inside = ((self.low <= X) & (self.high >= X)).all(axis=1)
        return np.where(inside, -np.log(self.high - self.low).sum(), -np.inf)

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        return rng.uniform(self.low, self.high, (n, self.dim))

    def _from_cube(self, U: Array) -> tuple[Array, Array]:
        return self.low + U * (self.high - self.low), np.ones(len(U))
