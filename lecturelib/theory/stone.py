"""The quantities in Stone's theorem, estimated for any rule that has ``fit`` and ``weights``."""

import math
from typing import Any, NamedTuple

import numpy as np

from lecturelib._settings import as_count, as_positive
from lecturelib.models._inputs import Function, Seed, evaluate
from lecturelib.models.model import Model, check_binary, check_model
from lecturelib.theory._trials import looks_at_labels, trials

# Slabs of equal mass along each coordinate: their indicators are the default test functions.
SLABS = 10


class StoneConditions(NamedTuple):
    """The left sides of Stone's three conditions at one sample size."""

    ratio: float
    """(1) E Σ wₙᵢ(X) f(Xᵢ) / E f(X), which must stay bounded."""
    far_weight: float
    """(2) E Σ wₙᵢ(X) 1{‖Xᵢ − X‖ > a}, which must tend to 0."""
    max_weight: float
    """(3) E maxᵢ wₙᵢ(X), which must tend to 0."""


class StoneTerms(NamedTuple):
    """The two terms whose sum is E(ηₙ(X) − η(X))²."""

    bias: float
    """I = E(Σ wₙᵢ(X) η(Xᵢ) − η(X))²."""
    noise: float
    """II = E Σ wₙᵢ(X)² η(Xᵢ)(1 − η(Xᵢ))."""


def stone_conditions(
    model: Model,
    rule: Any,
    n: int,
    *,
    a: float,
    f: Function | None = None,
    repeats: int = 20,
    n_queries: int = 500,
    random_state: Seed = None,
) -> StoneConditions:
    """Estimate Stone's three conditions for `rule` on samples of size `n` from `model`.

    Parameters
    ----------
    model : model
        The law of (X, Y).
    rule : object with ``fit(X, y)`` and ``weights(X)``
        Copies of it are fitted. Its weights, dense or sparse, have shape (len(X), n).
    n : int
        The sample size: like ``n_queries``, at most 10⁷ over the dimension.
    a : float
        The distance beyond which condition (2) calls a point far.
    f : function, optional
        The f ≥ 0 of condition (1), from rows (m, d) to values (m,). By default the worst is
        sought among the constant 1 and the indicators of ten slabs of equal mass along each
        coordinate. Half of the samples choose it and the other half measure it, then they swap,
        so the search does not pass noise off as a large ratio. Up to sampling error the result
        is a lower bound on the best constant c, between 1 and about 10: it cannot prove (1).
    repeats, n_queries : int
        The number of samples, and of fresh points X for each. The error falls as 1/√repeats;
        for small n, raise ``repeats`` rather than ``n_queries``.
    random_state : int or Generator, optional
        Seeds the samples and the queries.

    Returns
    -------
    StoneConditions
        The named tuple ``(ratio, far_weight, max_weight)``.

    Examples
    --------
    >>> import lecturelib as ll
    >>> from scipy.stats import uniform
    >>> model = ll.EtaModel(uniform(), lambda X: X[:, 0])
    >>> gauges = stone_conditions(model, ll.KNNClassifier(k=10), 500, a=0.1, random_state=0)
    >>> [round(gauge, 1) for gauge in gauges]
    [1.0, 0.0, 0.1]
    """
    check_model(model)
    a, rng = as_positive(a, "a"), np.random.default_rng(random_state)
    if f is None and repeats == 1:
        raise ValueError("repeats must be at least 2 to search for f: raise it, or give an f.")
    tests = _slab_indicators(model, rng) if f is None else _checked(f)
    averaged, plain, far, largest = [], [], [], []
    for X, _, batches in trials(model, rule, n, repeats, n_queries, rng):
        received, at_queries = np.zeros(len(X)), []
        for queries, weights in batches:
            received += weights.sum(axis=0)
            at_queries.append(tests(queries).sum(axis=0))
            distances = np.linalg.norm(X[weights.col] - queries[weights.row], axis=1)
            far.append(weights.data[distances > a].sum())
            largest.append(weights.max(axis=1).sum())
        averaged.append(received @ tests(X))
        plain.append(np.sum(at_queries, axis=0))
    ratio = (_worst_ratio if f is None else _ratio)(np.array(averaged), np.array(plain))
    total = repeats * n_queries
    return StoneConditions(ratio, math.fsum(far) / total, math.fsum(largest) / total)


def stone_terms(
    model: Model,
    rule: Any,
    n: int,
    *,
    repeats: int = 20,
    n_queries: int = 500,
    random_state: Seed = None,
) -> StoneTerms:
    """Estimate the named tuple ``(bias, noise)``: the terms I and II of E(ηₙ(X) − η(X))².

    The labels are integrated out by II = E Σ wₙᵢ(X)² η(Xᵢ)(1 − η(Xᵢ)). If the weights look at
    them, as an automatic histogram's do, II is counted on the labels drawn, and I + II need not be
    the whole. The arguments are those of ``stone_conditions``; the error falls as 1/√repeats.

    Examples
    --------
    >>> import lecturelib as ll
    >>> from scipy.stats import uniform
    >>> coin = ll.EtaModel(uniform(), lambda X: np.full(len(X), 0.5))
    >>> stone_terms(coin, ll.KNNClassifier(k=4), 50, random_state=0)
    StoneTerms(bias=0.0, noise=0.0625)
    """
    check_binary(model, any_cost=True)
    bias = noise = 0.0
    rng = np.random.default_rng(random_state)
    for repeat, (X, y, batches) in enumerate(trials(model, rule, n, repeats, n_queries, rng)):
        eta = model.posterior(X)[:, 1]
        if repeat == 0:
            looks = looks_at_labels(rule, X, y)
        for queries, weights in batches:
            bias += np.sum((weights.tocsr() @ eta - model.posterior(queries)[:, 1]) ** 2)
            if looks:
                noise += np.sum((weights.tocsr() @ (y - eta)) ** 2)
            else:
                noise += weights.data**2 @ (eta * (1 - eta))[weights.col]
    return StoneTerms(float(bias) / (repeats * n_queries), float(noise) / (repeats * n_queries))


def cone_bound(d: int) -> float:
    """Bound the number of cones of half-angle π/6 that cover ℝᵈ by (1 + 2/√(2 − √3))ᵈ − 1.

    The bound compares volumes and is generous: 2 cones cover the line, and 6 the plane.
    Past d = 448 it exceeds every float, and is returned as infinity.

    Examples
    --------
    >>> round(cone_bound(2), 2)
    22.66
    """
    base = np.float64(1 + 2 / math.sqrt(2 - math.sqrt(3)))
    with np.errstate(over="ignore"):
        return float(base ** min(as_count(d, "d"), 1000) - 1)


def _slab_indicators(model: Model, rng: np.random.Generator) -> Function:
    """Return the map from rows (m, d) to their slabs' indicators (m, SLABS·d)."""
    pilot, _ = model.sample(200 * SLABS, random_state=rng)
    edges = np.quantile(pilot, np.arange(1, SLABS) / SLABS, axis=0)

    def indicators(X: np.ndarray) -> np.ndarray:
        slabs = (X[:, None] > edges).sum(axis=1)
        return (slabs[:, :, None] == np.arange(SLABS)).reshape(len(X), -1)

    return indicators


def _checked(f: Function) -> Function:
    """Return f as a family of one function, which refuses values that (1) does not cover."""

    def column(X: np.ndarray) -> np.ndarray:
        values = evaluate(f, X, "f")
        if (values < 0).any():
            raise ValueError("f must be nonnegative: condition (1) is about f ≥ 0.")
        return values.reshape(-1, 1)

    return column


def _ratio(averaged: np.ndarray, plain: np.ndarray) -> float:
    if not plain.any():
        raise ValueError("f was 0 at every query: choose an f with E f(X) > 0, or more n_queries.")
    return float(averaged.sum() / plain.sum())


def _worst_ratio(averaged: np.ndarray, plain: np.ndarray) -> float:
    """Pick the worst column on alternate rows (samples), and measure it on the others."""
    above = below = 0.0
    even = np.arange(len(plain)) % 2 == 0
    for half in (even, ~even):
        worst = np.argmax(averaged[half].sum(axis=0) / np.maximum(plain[half].sum(axis=0), 1))
        above += averaged[~half, worst].sum()
        below += plain[~half, worst].sum()
    return max(1.0, float(above / max(below, 1)))
