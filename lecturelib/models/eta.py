"""A model given by the law of X and the regression function."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.models import _line
from lecturelib.models._inputs import Array, Function, Labels, evaluate
from lecturelib.models.mixture import as_law
from lecturelib.models.model import Model

ROUNDING = 1e-12


class EtaModel(Model):
    """X has law μ, and given X = x, Y is 1 with probability η(x).

    The methods are those of `Model`. η may jump. On the line it is searched for narrow features
    at points 1e-5 apart in probability.

    Parameters
    ----------
    mu : law
        Any law that `DensityModel` accepts.
    eta : function
        Maps an ``(n, dim)`` array to n numbers in [0, 1]. It is used as given, even where μ
        has no mass.
    cost : array-like of shape (2, 2), optional
        ``cost[i][j]`` is the price of saying j when the truth is i.

    Examples
    --------
    >>> from scipy.stats import uniform
    >>> model = EtaModel(uniform(0, 1), lambda X: X[:, 0] ** 2)
    >>> round(model.p, 9)
    0.333333333
    >>> model.bayes_rule([0.7, 0.8]).tolist()
    [0, 1]
    """

    def __init__(self, mu: Any, eta: Function, *, cost: ArrayLike | None = None) -> None:
        super().__init__(as_law(mu, "mu"), 2, cost)
        self.mu, self._function = mu, eta
        self.sample(64, random_state=0)  # a faulty η is best reported where it is given

    @cached_property
    def priors(self) -> Array:  # type: ignore[override]
        """E(1 − η(X)) and E η(X)."""
        p = self.expect(self._eta)
        # The rarer class is integrated itself: 1 − p would lose its digits.
        q = 1 - p if p < 0.9 else self.expect(lambda X: 1 - self._eta(X))
        return np.array([q, p if p < 0.9 else 1 - q])

    def _posterior(self, X: Array) -> Array:
        eta = self._eta(X)
        return np.array([1 - eta, eta]).T

    def _knots(self) -> Array:
        """The quantiles of μ, and the places where η turns sharply: a rare class may live there."""
        knots = super()._knots()
        X, _ = _line.nodes(self._mu, knots, 2**17)
        eta = self._eta(X)
        sharp = X[1:-1, 0][np.abs(np.diff(eta, 2)) > 1e-3 * np.ptp(eta) + ROUNDING]
        return np.union1d(knots, sharp) if len(sharp) < _line.MANY_CELLS else knots

    def _draw(self, n: int, rng: np.random.Generator) -> tuple[Array, Labels]:
        X = self._mu._draw(n, rng)
        return X, (rng.random(n) < self._eta(X)).astype(np.int64)

    def _eta(self, X: Array) -> Array:
        eta = evaluate(self._function, X, "eta")
        outside = np.flatnonzero(np.abs(eta - 0.5) > 0.5 + ROUNDING)
        if outside.size:
            raise ValueError(
                f"eta must return probabilities in [0, 1], but gave {eta[outside[0]]:g} at "
                f"x = {X[outside[0]].tolist()}. Rescale it, or clip it with numpy.clip."
            )
        return np.clip(eta, 0, 1)
