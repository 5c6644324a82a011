"""Exact searches for the classifier with the fewest training errors.

Give each point the gain +1 if its label is 1 and −1 if it is 0. A classifier that says 1 on a
set A errs (number of ones) − (total gain in A) times, so we look for the set of greatest gain.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lecturelib._language import Text
from lecturelib._progress import progress

MAX_INTERVAL_STEPS = 10**10
MAX_PLANE_POINTS = 20_000


@dataclass(frozen=True)
class Stump:
    """Say 1 where x[feature] > threshold if ``above``, and where x[feature] ≤ threshold if not."""

    feature: int
    threshold: float
    above: bool

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return ((X[:, self.feature] > self.threshold) == self.above).astype(int)


@dataclass(frozen=True)
class Intervals:
    """Say 1 on the union of the disjoint intervals (left, right] that ``ends`` lists in order."""

    ends: tuple[tuple[float, float], ...]

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return np.searchsorted(np.ravel(self.ends), X[:, 0]) % 2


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
        relative, tiny = 2.0**-50, 2.0**-1022  # more than rounding and underflow can lose
        with np.errstate(all="ignore"):
            heights = X @ self.coef + self.intercept
            rounding = abs(X) @ (relative * abs(self.coef) + tiny)
            sure = abs(heights) > rounding + relative * abs(self.intercept) + tiny
        labels = (heights > 0).astype(int)
        labels[~sure] = [
            self.a * Fraction(x) + self.b * Fraction(y) + self.c > 0 for x, y in X[~sure].tolist()
        ]
        return labels


def best_stump(X: np.ndarray, gains: np.ndarray) -> Stump:
    """Try every cut of every column, in O(n log n) a column; ties go to the first."""
    candidates = []
    for feature, column in enumerate(X.T):
        values, value_gains = _pool(column, gains)
        gain, cut, above = _best_cut(value_gains)
        candidates.append((gain, Stump(feature, float(_cuts(values)[cut]), above)))
    return max(candidates, key=lambda candidate: candidate[0])[1]


def best_intervals(x: np.ndarray, gains: np.ndarray, m: int) -> Intervals:
    """Find the best union of at most m intervals, in O(n log n + mn)."""
    values, value_gains = _pool(x, gains)
    ends = _cuts(values)[_edges(_best_union(value_gains, m))]
    return Intervals(tuple((left, right) for left, right in ends.reshape(-1, 2).tolist()))


def best_halfplane(X: np.ndarray, gains: np.ndarray) -> HalfPlane:
    """Find the best slope for the edge, then the best cut across it, in O(n² log n).

    Tilt a best half-plane until no two points are level with its edge, and slide it until the edge
    meets a point: the pivot. So it is enough to turn a line about each pivot. Rounding can misorder
    slopes, so floats only bound what a pivot can gain, and integers decide among those in the race.
    """
    # Complex numbers sort by their first coordinate and then by their second.
    distinct, gains = _pool(np.ascontiguousarray(X).view(complex).ravel(), gains)
    if len(distinct) > MAX_PLANE_POINTS:
        raise ValueError(
            f"Exact ERM over half-planes costs n² log n and is limited to {MAX_PLANE_POINTS:,} "
            f"distinct points; X has {len(distinct):,}. Fit on a subsample, or use family='stumps'."
        )
    points = np.stack([distinct.real, distinct.imag])
    (x, y), unit = _as_integers(points)
    # Slopes that differ do so by 1/(width of x)² or more, so over this run by 4 or more.
    run = 4 * (x[-1] - x[0]) ** 2 or 1
    # Shrinking a half-plane costs nothing until its edge meets a point of positive gain, nor
    # growing it until it meets one of negative gain: either kind will do for the pivots.
    pivots = min(np.flatnonzero(gains > 0), np.flatnonzero(gains < 0), key=len).tolist()
    bounds = {pivot: _gain_bound(pivot, points, gains) for pivot in _with_bar(pivots)}
    best_gain, rise = max(0, gains.sum()), 0
    for pivot in _with_bar(sorted(pivots, key=lambda pivot: -bounds[pivot])):
        if bounds[pivot] > best_gain:
            gain, its_rise = _turn_about(pivot, x, y, gains, run)
            if gain > best_gain:
                best_gain, rise = gain, its_rise

    heights, height_gains = _pool(run * y - rise * x, gains)
    _, cut, above = _best_cut(height_gains)
    sign = 1 if above else -1
    if cut == 0:
        return HalfPlane(Fraction(0), Fraction(0), Fraction(sign))
    level = Fraction(heights[cut - 1] + heights[cut], 2 * unit)
    scale = Fraction(sign, run + abs(rise))
    return HalfPlane(-rise * scale, run * scale, -level * scale)


def _pool(x: np.ndarray, gains: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct values in order, with the total gain of each: no cut can part a tie."""
    order = np.argsort(x)
    ordered = x[order]
    starts = np.flatnonzero(np.r_[True, ordered[1:] != ordered[:-1]])
    return ordered[starts], np.add.reduceat(gains[order], starts)


def _best_cut(gains: np.ndarray) -> tuple[int, int, bool]:
    """Return the greatest gain, the k that has it, and whether in gains[k:] or in gains[:k]."""
    below = np.r_[0, np.cumsum(gains)]
    above = below[-1] - below
    cut = int(np.argmax(np.maximum(above, below)))
    return int(max(above[cut], below[cut])), cut, bool(above[cut] >= below[cut])


def _cuts(values: np.ndarray) -> np.ndarray:
    """Return −∞, a number in [a, b) for each two consecutive values a and b, and ∞."""
    left, right = values[:-1], values[1:]
    middle = left / 2 + right / 2  # left + right may overflow
    # Between adjacent floats the middle rounds to an end, and only the left end will do.
    return np.r_[-np.inf, np.where(middle < right, middle, left), np.inf]


def _edges(inside: np.ndarray) -> np.ndarray:
    """Return the positions at which the runs of True start and stop."""
    return np.flatnonzero(np.diff(inside, prepend=False, append=False))


def _best_union(gains: np.ndarray, m: int) -> np.ndarray:
    """Mark the at most m runs of greatest total gain.

    Each round flips the stretch whose flipping gains most, which opens a new run or cuts a hole
    in an old one. This is the shortest augmenting path of a minimum-cost flow, one unit a run,
    so the union after k rounds is the best of all with at most k runs.
    """
    if len(_edges(gains > 0)) <= 2 * m:
        return gains > 0
    if m * len(gains) > MAX_INTERVAL_STEPS:
        raise ValueError(
            f"Exact ERM over unions of intervals is limited to m·n ≤ {MAX_INTERVAL_STEPS:,}; got "
            f"m = {m:,} and n = {len(gains):,} distinct points. Lower m or fit on a subsample."
        )
    inside = np.zeros(len(gains), dtype=bool)
    for _ in _with_bar(range(m)):
        totals = np.r_[0, np.cumsum(np.where(inside, -gains, gains))]
        stop = int(np.argmax(totals - np.minimum.accumulate(totals)))
        start = int(np.argmin(totals[: stop + 1]))
        inside[start:stop] ^= True
    return inside


def _turn_about(
    pivot: int, x: np.ndarray, y: np.ndarray, gains: np.ndarray, run: int
) -> tuple[int, int]:
    """Return the greatest gain of a line through the pivot, and its rise over `run`.

    As the slope grows from −∞, points left of the pivot pass above the line, and those to its right
    pass below, in the order of their slopes. So one sort and one running sum try every line.
    """
    dx, dy = x - x[pivot], y - y[pivot]
    passing = dx != 0
    rises, above = [0], np.array([gains[pivot + 1 :].sum()])
    if passing.any():
        passed, steps = _pool(dy[passing] * run // dx[passing], _steps(pivot, gains)[passing])
        rises = [passed[0] - abs(passed[0]) - run, *passed, passed[-1] + abs(passed[-1]) + run]
        above = above + np.r_[0, np.cumsum(steps)]
    line_gains = _better_side(above, pivot, gains)
    best = int(np.argmax(line_gains))
    return int(line_gains[best]), sum(rises[best : best + 2]) // 2


def _gain_bound(pivot: int, points: np.ndarray, gains: np.ndarray) -> float:
    """Bound the gain of `_turn_about` from above, in floats; with no close slopes, equal it."""
    with np.errstate(all="ignore"):
        dx, dy = points - points[:, [pivot]]
        slopes = np.where(dx == 0, np.inf, dy / dx).astype(np.float32)
        order = np.argsort(slopes)
        slopes, steps = slopes[order], _steps(pivot, gains)[order]
        # Two slopes with a float32 between them are surely in order. The others form groups.
        starts = np.flatnonzero(np.append(True, slopes[1:] > np.nextafter(slopes[:-1], np.inf)))
    if not np.isfinite([dx, dy]).all():
        return np.inf
    # In any order, a group keeps the sum within its total size of where any one step takes it.
    sums = (np.cumsum(steps) - steps)[starts] + np.minimum.reduceat(steps, starts)
    play = np.add.reduceat(abs(steps), starts) * (np.diff(starts, append=len(steps)) > 1)
    extremes = np.array([(sums - play).min(), (sums + play).max()])
    return _better_side(gains[pivot + 1 :].sum() + extremes, pivot, gains).max()


def _steps(pivot: int, gains: np.ndarray) -> np.ndarray:
    """What each point adds to the gain above a line through the pivot, as the line passes it."""
    return np.sign(pivot - np.arange(len(gains))) * gains


def _better_side(above: np.ndarray, pivot: int, gains: np.ndarray) -> np.ndarray:
    """Take the side above the line or the side below, and the pivot too if it gains."""
    return np.maximum(above, gains.sum() - gains[pivot] - above) + max(gains[pivot], 0)


def _as_integers(points: np.ndarray) -> tuple[np.ndarray, int]:
    """Return Python integers and the power of two by which they exceed the coordinates."""
    mantissas, exponents = np.frexp(points)
    lowest = min(0, int(exponents.min()))
    integers = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
    return integers << (exponents - lowest).astype(object), 2 ** (53 - lowest)


def _with_bar(steps: Sequence[int]) -> Iterable[int]:
    return progress(steps, total=len(steps), description=Text("Searching", "Buscando"))
