"""The excess risk of a plug-in rule, and its bounds by the error of the estimate of η."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturelib.models._inputs import Array, evaluate
from lecturelib.models._law import weighted_sum
from lecturelib.models.model import Model, check_binary


class PlugInBounds(NamedTuple):
    """The three sides of excess ≤ l1_bound ≤ l2_bound."""

    excess: float
    l1_bound: float
    l2_bound: float


def plug_in_bounds(
    model: Model,
    estimate: Any,
    *,
    breakpoints: ArrayLike | None = None,
    n_points: int | None = None,
) -> PlugInBounds:
    """The excess risk of the rule g = 1{η̂ > 1/2}, and its two bounds.

    They are ``L(g) − L* ≤ 2 E|η̂ − η| ≤ 2 √E(η̂ − η)²``.

    Parameters
    ----------
    model : Model
    estimate : function or fitted rule
        η̂: a function of X, whose values may leave [0, 1], or a rule with ``predict_proba``.
    breakpoints : array-like, optional
        On the line, the places where η̂ jumps.
    n_points : int, optional
        As in `Model.risk`.

    Returns
    -------
    excess, l1_bound, l2_bound : float
        A named tuple. On the line, given the breakpoints or a function without jumps, they are
        good to 1e-9. Jumps that are not given are sought as in `Model.expect`, which can miss a
        close pair: with a thousand jumps, count on 1e-6. A fitted rule without breakpoints,
        more dimensions or ``n_points`` use `Model.fixed_points`, typically good to 1e-3.

    Examples
    --------
    >>> from lecturelib.models import linear_eta
    >>> bounds = plug_in_bounds(linear_eta(), lambda X: X[:, 0] + 0.1)
    >>> [round(side, 9) for side in bounds]
    [0.01, 0.2, 0.2]
    """
    check_binary(model)
    is_rule = hasattr(estimate, "predict_proba")
    if not is_rule and not callable(estimate):
        raise TypeError(
            "estimate must be a function of X or a fitted rule with predict_proba, got "
            f"{estimate!r}. For a regressor, pass its predict method."
        )
    function = (lambda X: _probability_of_one(estimate, X)) if is_rule else estimate

    def losses(X: Array) -> list[Array]:
        eta, guess = model.posterior(X)[:, 1], evaluate(function, X, "estimate")
        with np.errstate(over="ignore"):
            squared = (guess - eta) ** 2
        return [np.abs(2 * eta - 1) * ((guess > 0.5) != (eta > 0.5)), np.abs(guess - eta), squared]

    if breakpoints is None and (is_rule or model.dim > 1 or n_points is not None):
        X, weights = model.fixed_points(n_points)
        excess, l1, l2 = (weighted_sum(weights, loss) for loss in losses(X))
    else:
        excess, l1, l2 = (
            model.expect(lambda X, i=i: losses(X)[i], breakpoints=breakpoints)  # type: ignore[misc]
            for i in range(3)
        )
    return PlugInBounds(excess, 2 * l1, 2 * l2**0.5)


def _probability_of_one(rule: Any, X: Array) -> Array:
    """The column of class 1, which is absent if the sample held only zeros."""
    probabilities = np.asarray(rule.predict_proba(X))
    classes = np.asarray(getattr(rule, "classes_", [0, 1]))
    if not set(classes.tolist()) <= {0, 1}:
        raise ValueError(
            f"estimate was fitted on the labels {classes.tolist()}. Fit it on the labels 0 and 1."
        )
    return probabilities[:, classes == 1].sum(axis=1)
