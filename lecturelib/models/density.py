"""A model given by the law of X in each class."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit, logit, ndtr

from lecturelib._settings import as_number
from lecturelib.models import _line
from lecturelib.models._inputs import Array
from lecturelib.models._law import atoms
from lecturelib.models._multivariate import Normal
from lecturelib.models.mixture import Mixture, as_laws, draw_from
from lecturelib.models.model import Labels, Model


class DensityModel(Model):
    """Y is 1 with probability p, and X has density f₀ or f₁ according to Y.

    Then μ has density f = (1 − p)f₀ + p·f₁, η = p·f₁/f, and the Bayes risk is
    ∫ min((1 − p)f₀, p·f₁). η comes from log-densities, so it is right in the far tails;
    where f is 0, η is p. The methods are those of `Model`.

    Parameters
    ----------
    f0, f1 : law
        A law of scipy.stats on the line (frozen or new-style, continuous or discrete), a
        ``multivariate_normal``, a ``multivariate_t``, a `uniform_box` or a `Mixture`. A discrete
        law is listed up to 2²⁰ steps from its median; the rest of a tail, which may hold 1e-3
        at most, counts as lying at the last step.
    p : float
        P(Y = 1).

    Examples
    --------
    >>> from scipy.stats import norm
    >>> model = DensityModel(norm(0, 1), norm(2, 1))
    >>> round(model.bayes_risk(), 9)
    0.158655254
    >>> model.eta([1, 60])
    array([0.5, 1. ])
    >>> round(model.risk(lambda X: X[:, 0] > 0, breakpoints=[0]), 9)
    0.261375066
    """

    def __init__(self, f0: Any, f1: Any, p: float = 0.5) -> None:
        self.f0, self.f1, self._p = f0, f1, as_number(p, "p", 0, 1)
        self._classes = as_laws([f0, f1], ["f0", "f1"])
        super().__init__(Mixture(self._classes, [1 - self.p, self.p]))

    @property
    def p(self) -> float:
        """P(Y = 1)."""
        return self._p

    def _draw(self, n: int, rng: np.random.Generator) -> tuple[Array, Labels]:
        y = (rng.random(n) < self.p).astype(np.int64)
        return draw_from(self._classes, y, rng), y

    def _eta(self, X: Array) -> Array:
        log_f0, log_f1 = (law._log_density(X) for law in self._classes)
        with np.errstate(invalid="ignore"):
            log_odds = log_f1 - log_f0 + logit(self.p)
        return np.where(np.isnan(log_odds), self.p, expit(log_odds))

    @cached_property
    def _edges(self) -> Array:
        knots = _line.knots(self._mu)
        return np.union1d(knots, self._crossings(knots))

    def _least_risk(self) -> float:
        if self.p in (0, 1):
            return 0.0
        if self._mu.discrete:
            return self._discrete_risk()
        if self.dim == 1:
            return self._line_risk()
        f0, f1 = self._classes
        if isinstance(f0, Normal) and isinstance(f1, Normal) and _same_covariance(f0, f1):
            return _normal_risk(float(np.linalg.norm(f0.whiten @ (f1.mean - f0.mean))), self.p)
        return min(super()._least_risk(), self.p, 1 - self.p)

    def _discrete_risk(self) -> float:
        """(1 − p)·P(g* = 1 in class 0) + p·P(g* = 0 in class 1)."""
        (X0, mass0), (X1, mass1) = (atoms(law) for law in self._classes)
        false_ones, false_zeros = mass0[self._eta(X0) > 0.5], mass1[self._eta(X1) <= 0.5]
        return float((1 - self.p) * false_ones.sum() + self.p * false_zeros.sum())

    def _line_risk(self) -> float:
        """Between crossings the Bayes rule is constant, and errs on the lighter class."""
        # A tiny risk can depend on a crossing beyond the quantiles of both classes.
        left, right = (self._crossings(side) for side in _line.outskirts(_line.knots(self._mu)))
        edges = np.concatenate([[-np.inf], left, self._edges, right, [np.inf]])
        mass0, mass1 = (_line.masses(law, edges) for law in self._classes)
        return float(np.minimum((1 - self.p) * mass0, self.p * mass1).sum())


def _same_covariance(f0: Normal, f1: Normal) -> bool:
    return np.allclose(f0.whiten @ f1.root, np.eye(f0.dim), rtol=0, atol=1e-11)


def _normal_risk(distance: float, p: float) -> float:
    """The Bayes risk of two normal laws of common covariance, from their Mahalanobis distance."""
    if distance == 0:
        return min(p, 1 - p)
    offset = -logit(p) / distance
    return float(p * ndtr(offset - distance / 2) + (1 - p) * ndtr(-offset - distance / 2))
