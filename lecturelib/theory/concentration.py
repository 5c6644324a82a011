"""Bounds on P(Dₙ > ε), where Dₙ is the greatest gap between L̂ₙ(g) and L(g) over a class."""

import math

import numpy as np

from lecturelib._settings import as_count, as_number, is_number


def hoeffding_bound(n: int, eps: float, size: float = 1) -> float:
    """Bound P(Dₙ > eps) over a class of `size` classifiers by 2·size·exp(−2n·eps²).

    This is Hoeffding's inequality and the union bound. The value is not cut off at 1, and `size`
    may be an integer too large for a float.

    Examples
    --------
    >>> round(hoeffding_bound(100, 0.1), 4)
    0.2707
    >>> round(hoeffding_bound(2120, 0.05, size=1000), 4)
    0.0498
    """
    return _union_bound(2, size, "size", -2 * _n_eps_squared(n, eps))


def vc_bound(n: int, eps: float, shatter: float) -> float:
    """Bound P(Dₙ > eps) by 8·S(n)·exp(−n·eps²/32): the Vapnik–Chervonenkis inequality.

    `shatter` is the class's shatter coefficient S(n), or a bound on it such as Sauer's, and may be
    a float, or an integer too large for one. The value is not cut off at 1, which shows how far
    from useful it can be.

    Examples
    --------
    Half-planes have S(n) = n² − n + 2:

    >>> [f"{vc_bound(n, 0.1, n**2 - n + 2):.2g}" for n in (1000, 100_000)]
    ['5.8e+06', '0.0021']
    """
    return _union_bound(8, shatter, "shatter", -_n_eps_squared(n, eps) / 32)


def _n_eps_squared(n: int, eps: float) -> float:
    eps = as_number(eps, "eps", 0)
    return as_count(n, "n", 1, 1e300) * eps * eps


def _union_bound(factor: int, count: float, name: str, exponent: float) -> float:
    """Multiply in logarithms: the count may overflow, and the exponential underflow."""
    if not (is_number(count) and 1 <= count < math.inf):
        raise ValueError(f"{name} must be a finite number of at least 1; got {count!r}.")
    with np.errstate(over="ignore"):
        return float(np.exp(math.log(factor) + math.log(count) + exponent))
