"""What the lines through a pivot can gain: exactly for one pivot, or bounded for many at once.

Turning a line about the pivot changes the side of one point at a time, in the order of their
slopes, so one sort and one running sum try every line through it. The points are distinct, and
sorted by their first coordinate and then by their second.
"""

import numpy as np

from lecturelib._chunks import chunks
from lecturelib.rules._erm_line import pool

BLOCK = 2**15  # slopes handled at once, few enough to stay in the processor's cache


def turn_about(
    pivot: int, x: np.ndarray, y: np.ndarray, gains: np.ndarray, run: int
) -> tuple[int, int]:
    """Return the greatest gain of a line through the pivot, and its rise over `run`.

    It is exact if x and y hold Python integers and the run is long enough to part their slopes.
    """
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


def gain_bounds(points: np.ndarray, gains: np.ndarray, pivots: np.ndarray) -> np.ndarray:
    """Bound the gain of ``turn_about`` from above; with no close slopes, the bound equals it."""
    bounds = np.full(len(pivots), np.inf)
    if abs(points).max() > np.finfo(float).max / 2:  # differences might overflow
        return bounds
    total, after = gains.sum(), gains.sum() - np.cumsum(gains)
    half = 1 << int(abs(gains).max()).bit_length()
    for chunk in chunks(len(pivots), len(gains), BLOCK):
        block = pivots[chunk, None]
        steps, close = _sorted_steps(_rough_slopes(points, block), _steps(gains, block), half)
        above = after[block] + _range_of_sums(steps, close)
        bounds[chunk] = _gain_of_better_side(above, total, gains[block]).max(axis=1)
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


def _range_of_sums(steps: np.ndarray, close: np.ndarray) -> np.ndarray:
    """Bound each row's running sum from below and above, however its close slopes are ordered.

    Inside a run of close slopes, the sum strays from its value at the first of them by at most
    the total size of the run's steps.
    """
    sums = np.cumsum(steps, axis=1, dtype=np.int32)
    lowest, highest = sums.min(axis=1), sums.max(axis=1)
    marked = np.flatnonzero(close)
    starts = np.flatnonzero(~close.take(marked - 1))
    firsts = marked[starts] - 1
    sizes = abs(steps.take(firsts)) + np.add.reduceat(abs(steps.take(marked)), starts)
    rows = firsts // steps.shape[1]
    np.minimum.at(lowest, rows, sums.take(firsts) - sizes)
    np.maximum.at(highest, rows, sums.take(firsts) + sizes)
    return np.column_stack([lowest, highest])
