"""What every model can do once it knows μ and η."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib._settings import as_count
from lecturelib.models import _line, _space
from lecturelib.models._inputs import (
    Array,
    Function,
    Seed,
    as_finite,
    as_points,
    evaluate,
    predictions,
)
from lecturelib.models._law import Law, atoms

Labels = NDArray[np.int64]
MAX_POINTS = 2**24


class Model(ABC):
    """A known law of (X, Y), with Y in {0, 1}: the base of `DensityModel` and `EtaModel`.

    Every result but `sample` is deterministic. A model caches its integrals, so make a new
    one instead of changing its attributes.

    Attributes
    ----------
    dim : int
        The dimension of X.
    p : float
        P(Y = 1).
    """

    def __init__(self, mu: Law) -> None:
        self._mu = mu
        self.dim = mu.dim
        self._grids: dict[int, tuple[Array, Array, Array]] = {}

    @property
    @abstractmethod
    def p(self) -> float:
        """P(Y = 1)."""

    @abstractmethod
    def _eta(self, X: Array) -> Array: ...

    @abstractmethod
    def _draw(self, n: int, rng: np.random.Generator) -> tuple[Array, Labels]: ...

    def sample(self, n: int, *, random_state: Seed = None) -> tuple[Array, Labels]:
        """Draw n independent pairs: X of shape ``(n, dim)`` and y of shape ``(n,)``."""
        return self._draw(as_count(n, "n", 0), np.random.default_rng(random_state))

    def eta(self, X: ArrayLike) -> Array:
        """η(x) = P(Y = 1 given X = x) at each row of X."""
        return self._eta(as_points(X, self.dim))

    def density(self, X: ArrayLike) -> Array:
        """The density of μ, the law of X, at each row of X; if μ is discrete, its mass function."""
        return np.exp(self._mu._log_density(as_points(X, self.dim)))

    def bayes_rule(self, X: ArrayLike) -> Labels:
        """The Bayes rule: 1 where η(x) > 1/2, and 0 elsewhere."""
        return (self.eta(X) > 0.5).astype(np.int64)

    def bayes_risk(self) -> float:
        """The least risk of any classifier, E min(η(X), 1 − η(X)).

        Good to 1e-9 relative on the line and for two normal laws of common covariance, to 1e-4
        in the plane, and to 1e-3 in higher dimensions. It is computed once.
        """
        return self._bayes_risk

    def risk(
        self, g: Any, *, n_points: int | None = None, breakpoints: ArrayLike | None = None
    ) -> float:
        """L(g) = P(g(X) ≠ Y), as the Bayes risk plus ``E |2η − 1|·1{g ≠ g*}``, so never below it.

        Parameters
        ----------
        g : fitted rule or function
            Maps an ``(n, dim)`` array to n labels, 0 or 1.
        n_points : int, optional
            g is called once, on about this many fixed points. The default, 2¹⁵ up to the plane
            and 2¹⁷ beyond, is typically good to 1e-3; a quarter as many points at least double
            the error. A discrete law is summed over its atoms instead.
        breakpoints : array-like, optional
            On the line, the places where g changes. The result is then good to 1e-9, like
            `expect`, and ``n_points`` is not used.
        """
        if breakpoints is None:
            X, weights, eta = self._grid(n_points)
            return self.bayes_risk() + float(np.sum(weights * regret(eta, predictions(g, X))))
        return self.bayes_risk() + self.expect(
            lambda X: regret(self._eta(X), predictions(g, X)), breakpoints=breakpoints
        )

    def expect(
        self, fn: Function, *, breakpoints: ArrayLike | None = None, n_points: int | None = None
    ) -> float:
        """E fn(X), for a function that maps an ``(n, dim)`` array to n numbers.

        For fn bounded by 1 it is good to 1e-9 on the line, 1e-4 in the plane and 1e-3 beyond,
        and warns if fn is too rough for that. In tails of probability below 1e-13, fn counts as
        constant. So it does between neighbouring floats, which costs accuracy beside a strong
        pole of the density away from 0: about 1e-8 for beta(2, 0.3).

        Parameters
        ----------
        fn : function
        breakpoints : array-like, optional
            On the line, places where fn jumps or bends. They are found without help, more
            slowly, unless they enclose a probability below about 1e-3.
        n_points : int, optional
            Without breakpoints, call fn only once, on the fixed points of `risk` and with
            its accuracy.
        """

        def integrand(X: Array) -> Array:
            return evaluate(fn, X, "fn")

        if breakpoints is not None and self.dim > 1:
            raise ValueError(
                f"breakpoints are for models on the line; this one has dimension {self.dim}. "
                "Leave them out."
            )
        if self._mu.discrete or (n_points is not None and breakpoints is None):
            X, weights, _ = self._grid(n_points)
            return float(np.sum(weights * integrand(X)))
        if self.dim > 1:
            return _space.integrate(self._mu, integrand)
        cuts = as_finite([] if breakpoints is None else breakpoints, "breakpoints")
        edges = np.union1d(self._edges, np.clip(cuts, self._edges[0], self._edges[-1]))
        return _line.integrate(self._mu, integrand, edges)

    @cached_property
    def _bayes_risk(self) -> float:
        return self._least_risk()

    def _least_risk(self) -> float:
        return self.expect(lambda X: np.minimum(eta := self._eta(X), 1 - eta))

    @cached_property
    def _edges(self) -> Array:
        """Where integrals on the line are cut."""
        return _line.knots(self._mu)

    def _crossings(self, edges: Array) -> Array:
        """Where the Bayes rule changes, between the first edge and the last."""
        # The margin keeps rounding errors from making crossings where η is 1/2 on an interval.
        return _line.switches(lambda X: self._eta(X) > 0.5 + 1e-13, edges)

    @property
    def _default_points(self) -> int:
        return 2**15 if self.dim <= 2 else 2**17

    def _grid(self, n_points: int | None) -> tuple[Array, Array, Array]:
        """Fixed points, their weights under μ, and η at them."""
        n = self._default_points if n_points is None else as_count(n_points, "n_points")
        if n > MAX_POINTS:
            raise ValueError(f"n_points must be at most {MAX_POINTS:,}, got {n:,}.")
        if n not in self._grids:
            if self._mu.discrete:
                X, weights = atoms(self._mu)
            elif self.dim == 1:
                X, weights = _line.nodes(self._mu, self._edges, n)
            else:
                X, weights = _space.nodes(self._mu, n)
            self._grids[n] = X, weights, self._eta(X)
        return self._grids[n]


def check_model(model: Any) -> None:
    if not isinstance(model, Model):
        raise TypeError(f"model must be a DensityModel or an EtaModel, got {model!r}.")


def regret(eta: Array, says_one: NDArray[np.bool_]) -> Array:
    """What a decision adds to the Bayes rule's probability of error at each point."""
    return np.abs(2 * eta - 1) * (says_one != (eta > 0.5))
