"""The exact minimiser of the training error over half-planes, in O(n² log n).

As on the line, we want the set of greatest gain. Tilt a best half-plane until no two points are
level with its edge, and slide it until the edge meets a point: the pivot. So it is enough to
turn a line about each pivot, and a coarse screening rules out most of them first.

Rounding can misorder the slopes of nearly collinear points. So floating point only bounds what
each pivot can gain, and makes a guess. A guess that reaches the highest bound is a minimiser;
otherwise the pivots that might win are searched in integers, without error.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lecturelib.rules._erm_line import best_cut, pool
from lecturelib.rules._erm_pivots import gain_bounds, turn_about
from lecturelib.rules._erm_screen import may_be_on_best_edge

MAX_POINTS = 20_000
ROUGH_RUN = 2**40  # a guess rounds its slope to a whole rise over this run


@dataclass(frozen=True, repr=False)
class HalfPlane:
    """Say 1 where a·x₁ + b·x₂ + c > 0.

    The coefficients are fractions, since the gap between nearly collinear points can be too
    narrow for a line with float coefficients. ``coef`` and ``intercept`` round them for drawing.
    """

    a: Fraction
    b: Fraction
    c: Fraction

    @property
    def coef(self) -> np.ndarray:
        return np.array([float(self.a), float(self.b)])

    @property
    def intercept(self) -> float:
        return float(self.c)

    def __repr__(self) -> str:
        return f"HalfPlane(coef={self.coef.tolist()}, intercept={self.intercept})"

    def __call__(self, X: np.ndarray) -> np.ndarray:
        relative, tiny = 2.0**-50, 2.0**-1022
        with np.errstate(all="ignore"):
            heights = X @ self.coef + self.intercept
            rounding = abs(X) @ (relative * abs(self.coef) + tiny)
            certain = abs(heights) > rounding + relative * abs(self.intercept) + tiny
        labels = (heights > 0).astype(int)
        labels[~certain] = [
            self.a * Fraction(x) + self.b * Fraction(y) + self.c > 0
            for x, y in X[~certain].tolist()
        ]
        return labels


def best_halfplane(X: np.ndarray, gains: np.ndarray) -> HalfPlane:
    """Find the best direction, then the best cut across it, midway between two points."""
    # Complex numbers sort by their first coordinate and then by their second.
    distinct, gains = pool(np.ascontiguousarray(X).view(complex).ravel(), gains)
    if len(distinct) > MAX_POINTS:
        raise ValueError(
            f"Exact ERM over half-planes costs n² log n and is limited to {MAX_POINTS:,} distinct "
            f"points; X has {len(distinct):,}. Fit on a subsample, or use family='stumps'."
        )
    points = np.stack([distinct.real, distinct.imag])
    pivots, bounds = _ranked_pivots(points, gains)
    if len(pivots) > 0 and bounds[0] > max(0, gains.sum()):
        guess = _guess(pivots[0], points, gains)
        if guess is not None and gains @ guess(points.T) == bounds[0]:
            return guess
    (x, y), unit = _as_integers(points)
    return _cut_across(x, y, gains, *_best_direction(x, y, gains, pivots, bounds), unit=unit)


def _ranked_pivots(points: np.ndarray, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the pivots worth trying and bounds on their gains, the highest bound first."""
    # Shrinking a half-plane costs nothing until its edge meets a point of positive gain, nor
    # growing it until it meets one of negative gain: either kind will do for the pivots.
    pivots = min(np.flatnonzero(gains > 0), np.flatnonzero(gains < 0), key=len)
    pivots = pivots[may_be_on_best_edge(points, gains)[pivots]]
    bounds = gain_bounds(points, gains, pivots)
    order = np.argsort(-bounds, kind="stable")
    return pivots[order], bounds[order]


def _guess(pivot: int, points: np.ndarray, gains: np.ndarray) -> HalfPlane | None:
    """Search about one pivot in floating point; None if its numbers would overflow."""
    x, y = points
    with np.errstate(all="ignore"):
        _, rise = turn_about(pivot, x, y, gains, ROUGH_RUN)
        if not np.isfinite(4 * (ROUGH_RUN + abs(rise)) * abs(points).max()):
            return None
    return _cut_across(x, y, gains, ROUGH_RUN, int(rise), unit=1)


def _cut_across(
    x: np.ndarray, y: np.ndarray, gains: np.ndarray, run: int, rise: int, *, unit: int
) -> HalfPlane:
    """The best half-plane whose edge has this direction; x and y are `unit` times too large."""
    heights, height_gains = pool(run * y - rise * x, gains)
    _, cut, above = best_cut(height_gains)
    sign = 1 if above else -1
    if cut == 0:
        return HalfPlane(Fraction(0), Fraction(0), Fraction(sign))
    level = Fraction(heights[cut - 1] + heights[cut]) / (2 * unit)
    scale = Fraction(sign, run + abs(rise))
    return HalfPlane(-rise * scale, run * scale, -level * scale)


def _as_integers(points: np.ndarray) -> tuple[np.ndarray, int]:
    """Return Python integers and the power of two by which they exceed the coordinates."""
    mantissas, exponents = np.frexp(points)
    lowest = min(0, int(exponents.min()))
    integers = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
    return integers << (exponents - lowest).astype(object), 2 ** (53 - lowest)


def _best_direction(
    x: np.ndarray, y: np.ndarray, gains: np.ndarray, pivots: np.ndarray, bounds: np.ndarray
) -> tuple[int, int]:
    """Return the run and the rise of a best edge, given pivots in order of falling bounds."""
    # Slopes that differ do so by 1/(width of x)² or more, so over this run by 4 or more.
    run = 4 * (x[-1] - x[0]) ** 2 or 1
    best_gain, best_rise = max(0, gains.sum()), 0
    for pivot, bound in zip(pivots, bounds, strict=True):
        if bound <= best_gain:
            break
        gain, rise = turn_about(pivot, x, y, gains, run)
        if gain > best_gain:
            best_gain, best_rise = gain, rise
    return run, best_rise
