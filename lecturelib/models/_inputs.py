"""Checks on what a reader hands to a model: arrays, points and functions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib._tables import refuse_text_columns

Array = NDArray[np.float64]
Labels = NDArray[np.int64]
Function = Callable[[Array], Any]
Seed = int | np.random.Generator | None


def as_floats(values: Any, name: str) -> Array:
    """A float64 copy of `values`, which must be real numbers."""
    refuse_text_columns(values, name)
    try:
        if np.iscomplexobj(values):
            raise TypeError("these are complex, and must be real.")
        return np.asarray(values).astype(float, casting="unsafe")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of numbers: {error}") from None


def as_finite(values: Any, name: str) -> Array:
    """The same, with no NaN or infinity."""
    array = as_floats(values, name)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity. Remove or replace those entries.")
    return array


def as_shares(given: ArrayLike | None, name: str, count: int) -> Array:
    """The probabilities of `count` laws, equal by default."""
    values = np.full(count, 1 / count) if given is None else as_finite(given, name)
    if values.shape != (count,) or (values < 0).any() or abs(values.sum() - 1) > 1e-6:
        raise ValueError(
            f"{name} must be {count} nonnegative numbers, one for each law, that sum to 1, "
            f"got {given!r}."
        )
    return values / values.sum()


def as_cost(given: ArrayLike | None, count: int) -> Array:
    """The table of prices for `count` classes, read-only since integrals of it are cached."""
    cost = 1 - np.eye(count) if given is None else as_finite(given, "cost")
    if cost.shape != (count, count) or (cost < 0).any():
        raise ValueError(
            f"cost must be a {count} × {count} table of nonnegative numbers, where cost[i][j] is "
            f"the price of saying j when the truth is i; got {given!r}."
        )
    cost.flags.writeable = False
    return cost


def as_points(X: ArrayLike, dim: int) -> Array:
    """X as an (n, dim) array; on the line, (n,) and a single number will do."""
    points = as_finite(X, "X")
    if dim == 1 and points.ndim < 2:
        points = points.reshape(-1, 1)
    if points.ndim != 2 or points.shape[1] != dim:
        raise ValueError(
            f"X must have shape (n, {dim}), one row for each point, got shape {points.shape}."
        )
    if len(points) == 0:
        raise ValueError("X has no rows. Pass at least one point.")
    return points


def evaluate(fn: Function, X: Array, name: str) -> Array:
    """The (n,) values of a reader's function, which gets its own copy of X."""
    if not callable(fn):
        raise TypeError(f"{name} must be a function of X, got {fn!r}.")
    values = as_finite(fn(X.copy()), f"The result of {name}")
    # One number may stand for a constant, but more often comes of a forgotten axis=1.
    if values.ndim == 0 and all(np.array_equal(fn(X[[row]]), values) for row in (0, -1)):
        return np.full(len(X), values)
    if values.shape not in ((len(X),), (len(X), 1)):
        raise ValueError(
            f"{name} must return one number for each row of X: X had shape {X.shape} and the "
            f"result {values.shape}. The first coordinate of the points is X[:, 0], and a "
            "sum or a norm needs axis=1."
        )
    return values.ravel()


def predictions(g: Any, X: Array, n_classes: int) -> Labels:
    """What g, a fitted rule or a function of X, says at each row."""
    if not hasattr(g, "predict") and not callable(g):
        raise TypeError(f"g must be a fitted rule or a function of X, got {g!r}.")
    labels = evaluate(getattr(g, "predict", g), X, "g")
    others = labels[(labels < 0) | (labels >= n_classes) | (labels != labels.round())]
    if others.size:
        raise ValueError(
            f"g must return the labels 0 {'and' if n_classes == 2 else 'to'} {n_classes - 1}, "
            f"got {others[0]:g}. Recode the labels, or compare a score with its threshold."
        )
    return labels.astype(np.int64)
