"""The risk of every threshold classifier at once, and its greatest gap from the empirical risk.

As t passes a point x, the classifier 1{x > t} changes its answer there from 1 to 0. So its risk
is L(t) = P(Y = 0) + ∫ (2η − 1) dμ over (−∞, t], and L turns only where η crosses 1/2.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.models import _line
from lecturelib.models._inputs import as_finite, as_floats, as_points
from lecturelib.models._law import atoms
from lecturelib.models.model import Model, check_binary

CELL_TOLERANCE = 1e-13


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
    knots, risks = _risk_table(_check_on_line(model))
    t = as_floats(thresholds, "thresholds")
    if np.isnan(t).any():
        raise ValueError("thresholds contains NaN. Remove or replace those entries.")
    if model._mu.discrete:
        return np.r_[1 - model.p, risks][np.searchsorted(knots, t, side="right")]
    inside = t.ravel().clip(knots[0], knots[-1])
    cell = np.searchsorted(knots, inside, side="right") - 1
    return (risks[cell] + _risk_changes(model, knots[cell], inside)).reshape(t.shape)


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
    knots, knot_risks = _risk_table(_check_on_line(model))
    x = as_points(X, 1)[:, 0]
    labels = _check_labels(y, len(x))
    ones, zeros = np.sort(x[labels == 1]), np.sort(x[labels == 0])
    # One float below a point, L and L̂ₙ have their limits from the left.
    x = np.unique(x)
    t = np.r_[knots, x, np.nextafter(x, -np.inf), -np.inf, np.inf]
    at = threshold_risks(model, x)
    before = threshold_risks(model, np.nextafter(x, -np.inf)) if model._mu.discrete else at
    risks = np.r_[knot_risks, at, before, 1 - model.p, model.p]
    errors = ones.searchsorted(t, side="right") + len(zeros) - zeros.searchsorted(t, side="right")
    return float(abs(errors / len(labels) - risks).max())


@lru_cache(maxsize=16)
def _risk_table(model: Model) -> tuple[np.ndarray, np.ndarray]:
    """Return points between which L is smooth and monotone, and L at each of them."""
    if model._mu.discrete:
        points, masses = atoms(model._mu)
        knots, position = np.unique(points[:, 0], return_inverse=True)
        changes = np.bincount(position, masses * (2 * model.posterior(points)[:, 1] - 1))
    else:
        knots = _refine(model, np.union1d(model._edges, model._crossings(model._edges)))
        changes = np.r_[0, _risk_changes(model, knots[:-1], knots[1:])]
    return knots, 1 - model.p + np.cumsum(changes)


def _refine(model: Model, knots: np.ndarray) -> np.ndarray:
    """Quarter every cell, and again wherever that changed the integral."""
    left, right = _line.first_cells(model._mu, knots)
    while 0 < len(left) <= _line.MAX_CELLS:
        cuts = np.linspace(left, right, 5, axis=1)
        knots = np.union1d(knots, cuts)
        whole = _risk_changes(model, left, right)
        left, right = cuts[:, :-1].ravel(), cuts[:, 1:].ravel()
        quarters = _risk_changes(model, left, right).reshape(-1, 4)
        rough = np.repeat(abs(quarters.sum(axis=1) - whole) > CELL_TOLERANCE, 4)
        left, right = left[rough], right[rough]
    return knots


def _risk_changes(model: Model, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Return ∫ (2η − 1) dμ from each left end to its right end."""
    cells = np.column_stack([left, right])
    return _line.cell_integrals(model._mu, lambda X: 2 * model.posterior(X)[:, 1] - 1, cells)[:, 0]


def _check_on_line(model: Model) -> Model:
    check_binary(model)
    if model.dim != 1:
        raise ValueError(f"model must be a law on the line; this one has dimension {model.dim}.")
    return model


def _check_labels(y: ArrayLike, n: int) -> np.ndarray:
    labels = as_finite(y, "y")
    if labels.shape != (n,) or not np.isin(labels, (0, 1)).all():
        raise ValueError(
            f"y must hold a 0 or a 1 for each of the {n} points of X, as model.sample gives."
        )
    return labels
