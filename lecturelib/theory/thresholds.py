"""The risk of every threshold classifier at once, and its greatest gap from the empirical risk.

As t passes a point x, the classifier 1{x > t} changes its answer there from 1 to 0. So its risk
is L(t) = P(Y = 0) + ∫ (2η − 1) dμ over (−∞, t], and L turns only where η crosses 1/2.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.models._inputs import Array, as_finite, as_floats, as_points
from lecturelib.models.model import Model, check_binary


def threshold_risks(model: Model, thresholds: ArrayLike) -> np.ndarray:
    """Return L(t), the risk of 1{x > t}, for each threshold t; that of 1{x ≤ t} is 1 − L(t).

    The model must be on the line; t = ±∞ gives a constant classifier. The result is good to
    1e-9, like ``model.risk`` with breakpoints, for seven evaluations of η at each threshold.

    Examples
    --------
    >>> from lecturelib.models import linear_eta
    >>> threshold_risks(linear_eta(), [0, 0.5, 0.9]).round(9)
    array([0.5 , 0.25, 0.41])
    """
    check_binary(model)
    t = as_floats(thresholds, "thresholds")
    if np.isnan(t).any():
        raise ValueError("thresholds contains NaN. Remove or replace those entries.")
    return _risk_function(model)[1](t.ravel()).reshape(t.shape)


def threshold_deviation(model: Model, X: ArrayLike, y: ArrayLike) -> float:
    """Return Dₙ, the supremum over all thresholds of the distance between L̂ₙ and L.

    L̂ₙ is constant between sample points, so the supremum is reached at a turning point of L, at
    ±∞, or on one side of a sample point, and all of these are tried. Reversing a classifier turns
    both risks into their complements, so Dₙ is the same for one orientation as for both.

    The result is good to 1e-9. The first call on a model tabulates L; later ones take O(n log n).

    Parameters
    ----------
    model : Model
        A law on the line, continuous or discrete.
    X : array-like of shape (n,) or (n, 1)
    y : array-like of shape (n,)
        Zeros and ones.

    Examples
    --------
    Here the threshold 1/2 errs on both points, and has risk 1/4:

    >>> from lecturelib.models import linear_eta
    >>> round(threshold_deviation(linear_eta(), [0.2, 0.9], [1, 0]), 9)
    0.75
    """
    check_binary(model)
    knots, risk = _risk_function(model)
    x, labels = as_points(X, 1)[:, 0], as_finite(y, "y")
    if labels.shape != x.shape or not np.isin(labels, (0, 1)).all():
        raise ValueError(
            f"y must hold a 0 or a 1 for each of the {len(x)} points of X, as model.sample gives."
        )
    ones, zeros = np.sort(x[labels == 1]), np.sort(x[labels == 0])
    # One float below a point, L and L̂ₙ have their limits from the left.
    x = np.unique(x)
    before = np.nextafter(x, -np.inf)
    t = np.r_[knots, -np.inf, np.inf, x, before]
    risks = risk(t[: -len(x)])
    risks = np.r_[risks, risk(before) if model.discrete else risks[-len(x) :]]
    errors = ones.searchsorted(t, side="right") + len(zeros) - zeros.searchsorted(t, side="right")
    return float(abs(errors / len(labels) - risks).max())


@lru_cache(maxsize=16)
def _risk_function(model: Model) -> tuple[Array, Callable[[Array], Array]]:
    """Return points between which L is monotone, and L."""
    knots, change = model.cumulative(lambda X: model.posterior(X) @ [-1, 1])
    return knots, lambda t: model.priors[0] + change(t)
