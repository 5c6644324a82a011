"""The exact minimiser of the training error over half-planes, in O(n² log n).

As on the line, we want the set of greatest gain. Tilt a best half-plane until no two points are
level with its edge, and slide it until the edge meets a point: the pivot. Turning a line about
the pivot changes the side of one point at a time, in the order of their slopes, so one sort and
one running sum try every line through it. Unless the labels are close to noise, a coarse
screening rules out most pivots first.

Rounding can misorder the slopes of nearly collinear points. So floating point only bounds what
each pivot can gain, and the pivots that might win are searched in integers, without error.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lecturelib._chunks import chunks
from lecturelib.rules._erm_line import best_cut, pool
from lecturelib.rules._erm_screen import may_be_on_best_edge

MAX_POINTS = 20_000
BLOCK = 2**15  # slopes handled at once, few enough to stay in the processor's cache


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
    (x, y), unit = _as_integers(points)
    run, rise = _best_direction(points, x, y, gains)
    heights, height_gains = pool(run * y - rise * x, gains)
    _, cut, above = best_cut(height_gains)
    sign = 1 if above else -1
    if cut == 0:
        return HalfPlane(Fraction(0), Fraction(0), Fraction(sign))
    level = Fraction(heights[cut - 1] + heights[cut], 2 * unit)
    scale = Fraction(sign, run + abs(rise))
    return HalfPlane(-rise * scale, run * scale, -level * scale)


def _as_integers(points: np.ndarray) -> tuple[np.ndarray, int]:
    """Return Python integers and the power of two by which they exceed the coordinates."""
    mantissas, exponents = np.frexp(points)
    lowest = min(0, int(exponents.min()))
    integers = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
    return integers << (exponents - lowest).astype(object), 2 ** (53 - lowest)


def _best_direction(
    points: np.ndarray, x: np.ndarray, y: np.ndarray, gains: np.ndarray
) -> tuple[int, int]:
    """Return the run and the rise of the edge of a best half-plane."""
    # Shrinking a half-plane costs nothing until its edge meets a point of positive gain, nor
    # growing it until it meets one of negative gain: either kind will do for the pivots.
    pivots = min(np.flatnonzero(gains > 0), np.flatnonzero(gains < 0), key=len)
    pivots = pivots[may_be_on_best_edge(points, gains)[pivots]]
    # Slopes that differ do so by 1/(width of x)² or more, so over this run by 4 or more.
    run = 4 * (x[-1] - x[0]) ** 2 or 1
    best_gain, best_rise = max(0, gains.sum()), 0
    bounds = _gain_bounds(points, gains, pivots)
    for k in np.argsort(-bounds, kind="stable"):
        if bounds[k] <= best_gain:
            break
        gain, rise = _turn_about(pivots[k], x, y, gains, run)
        if gain > best_gain:
            best_gain, best_rise = gain, rise
    return run, best_rise


def _turn_about(
    pivot: int, x: np.ndarray, y: np.ndarray, gains: np.ndarray, run: int
) -> tuple[int, int]:
    """Return the greatest gain of a line through the pivot, and its rise over `run`."""
    dx, dy = x - x[pivot], y - y[pivot]
    passing = dx != 0
    rises, above = [0], np.array([gains[pivot + 1 :].sum()])
    if passing.any():
        steps = _steps(gains, np.array(pivot))[passing]
        passed, pooled_steps = pool(dy[passing] * run // dx[passing], steps)
        rises = [passed[0] - abs(passed[0]) - run, *passed, passed[-1] + abs(passed[-1]) + run]
        above = above + np.r_[0, np.cumsum(pooled_steps)]
    line_gains = _gain_of_better_side(above, gains.sum(), gains[pivot])
    best = int(np.argmax(line_gains))
    return int(line_gains[best]), sum(rises[best : best + 2]) // 2


def _steps(gains: np.ndarray, pivots: np.ndarray) -> np.ndarray:
    """As the slope grows, points left of the pivot pass above the line, and the others below."""
    sides = np.sign(pivots.astype(np.int32) - np.arange(len(gains), dtype=np.int32))
    sides *= gains.astype(np.int32)
    return sides


def _gain_of_better_side(above: np.ndarray, total: int, pivot_gain: np.ndarray) -> np.ndarray:
    """Take the side above the line or the side below, and the pivot too if it gains."""
    return np.maximum(above, total - pivot_gain - above) + np.maximum(pivot_gain, 0)


def _gain_bounds(points: np.ndarray, gains: np.ndarray, pivots: np.ndarray) -> np.ndarray:
    """Bound the gain of ``_turn_about`` from above; with no close slopes, the bound equals it."""
    bounds = np.full(len(pivots), np.inf)
    if abs(points).max() > np.finfo(float).max / 2:  # differences might overflow
        return bounds
    total, after = gains.sum(), gains.sum() - np.cumsum(gains)
    half = 1 << int(abs(gains).max()).bit_length()
    for chunk in chunks(len(pivots), len(gains), BLOCK):
        block = pivots[chunk, None]
        steps, close = _sorted_steps(_rough_slopes(points, block), _steps(gains, block), half)
        sums = np.cumsum(steps, axis=1, dtype=np.int32)
        above = after[block] + np.column_stack([sums.min(axis=1), sums.max(axis=1)])
        best = _gain_of_better_side(above, total, gains[block]).max(axis=1)
        bounds[chunk] = best + _slack(steps, close)
    return bounds


def _rough_slopes(points: np.ndarray, pivots: np.ndarray) -> np.ndarray:
    """Return an integer for each slope from each pivot; two that differ by over 1 are in order."""
    dx, dy = (values - values[pivots] for values in points)
    with np.errstate(all="ignore"):
        slopes = np.divide(dy, dx, out=dy).astype(np.float32)
    slopes[dx == 0] = np.inf
    # The bits of a positive float grow with it, and those of a negative one do once flipped.
    bits = slopes.view(np.int32)
    bits ^= (bits >> 31) & 0x7FFFFFFF
    return bits


def _sorted_steps(
    slopes: np.ndarray, steps: np.ndarray, half: int
) -> tuple[np.ndarray, np.ndarray]:
    """Sort each row of steps by slope, and mark those too close to the one before to be sure.

    `half` is a power of two above the size of every step. The steps ride in the slopes' low bits,
    because sorting is several times as fast as argsort.
    """
    mask = 2 * half - 1
    keys = slopes & ~mask
    keys |= steps + half
    keys.sort(axis=1)
    close = np.zeros(keys.shape, dtype=bool)
    close[:, 1:] = keys[:, 1:] - keys[:, :-1] <= 2 * mask + 1
    return (keys & mask) - half, close


def _slack(steps: np.ndarray, close: np.ndarray) -> np.ndarray:
    """Bound, for each row, what reordering one run of close slopes can add to the running sum.

    Inside a run, the sum exceeds its values at the two ends by at most the lesser of the run's
    total rise and total fall, so by at most the size of the marked steps: all but the first.
    """
    marked = np.flatnonzero(close)
    starts = np.flatnonzero(~close.take(marked - 1))
    sizes = np.add.reduceat(abs(steps.take(marked)), starts)
    slack = np.zeros(len(steps), dtype=sizes.dtype)
    np.maximum.at(slack, marked[starts] // steps.shape[1], sizes)
    return slack
