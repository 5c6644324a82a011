"""Integration against a density on the line.

The line is cut at quantiles of every component of the law, so no far, narrow or heavy-tailed
part is overlooked. Each cell takes its mass from the distribution function, which is exact
even beside a pole of the density; quadrature only finds an average within the cell.
"""

import numpy as np
from numpy.polynomial import Legendre

from lecturelib._settings import as_count
from lecturelib.models._inputs import Array, Function
from lecturelib.models._law import NO_MEAN, Law, warn_rough

# Lobatto's seven-point rule includes the ends of a cell, so a jump cannot hide beside one.
_ROOTS = np.concatenate([[-1], np.sort(Legendre.basis(6).deriv().roots().real), [1]])
NODES = np.clip((_ROOTS + 1) / 2, 1e-11, 1 - 1e-11)
WEIGHTS = 1 / Legendre.basis(6)(_ROOTS) ** 2 / 42
FEW_CELLS, MANY_CELLS, MAX_CELLS = 2**8, 2**14, 2**15
MAX_DEPTH = 200  # a slow singularity at 0 takes this many quarterings
TOLERANCE = 1e-12  # for each cell, relative to the whole integral


def knots(law: Law) -> Array:
    as_count(len(law._parts), "The number of components of a model on the line", 1, 1000)
    return np.unique(np.concatenate([part._knots for _, part in law._parts]))


def outskirts(edges: Array) -> list[Array]:
    """Ever longer steps outwards from each end of the edges, in increasing order."""
    steps = np.r_[0, 4.0 ** np.arange(12)]
    with np.errstate(over="ignore"):
        sides = [end + (end - inner) * steps for end, inner in (edges[:2], edges[:-3:-1])]
    return [np.sort(side[np.isfinite(side)]) for side in sides]


def masses(law: Law, edges: Array) -> Array:
    """The probability between neighbours along the last axis, from the nearer tail."""
    total = np.zeros_like(edges[..., 1:])
    for weight, part in law._parts:
        below, above = part._tails(edges)
        total += weight * np.where(below[..., 1:] < 0.5, np.diff(below), -np.diff(above))
    return np.maximum(total, 0)


def switches(decide: Function, edges: Array) -> Array:
    """The points between the edges at which a function of few values changes, to the last bit."""
    grid = np.union1d(_split(edges[:-1], edges[1:], 96), np.clip(0.0, edges[0], edges[-1]))
    grid[[0, -1]] = np.nextafter(grid[[0, -1]], grid[[-1, 0]])  # η may be undefined at an end
    at = np.flatnonzero(np.diff(decide(grid[:, None])))
    start, end, found = grid[at], grid[at + 1], [np.empty(0)]
    # With three values or more, one step of the grid may hold several changes.
    while len(start) and len(found) <= 64:
        found.append(_first_switches(decide, start, end))
        start = np.nextafter(found[-1], end)
        again = decide(start[:, None]) != decide(end[:, None])
        start, end = start[again], end[again]
    return np.sort(np.concatenate(found))


def _first_switches(decide: Function, start: Array, end: Array) -> Array:
    """The last float, on the way from each start to its end, with the value of the start."""
    # Floats of one sign are ordered like their bits: 13 cuts into 32 exhaust them at any scale.
    values, sign = decide(start[:, None]), np.where(start < 0, -1.0, 1.0)[:, None]
    left, right = (np.abs(x[:, None]).view(np.int64) for x in (start, end))
    for _ in range(13):
        cuts = left + ((right - left) * np.linspace(0, 1, 33)).astype(np.int64)
        cuts[:, -1:] = right
        inside = decide((sign * cuts.view(float)).reshape(-1, 1)).reshape(cuts.shape)
        first = (inside != values[:, None]).argmax(axis=1)[:, None].clip(1)
        left, right = (np.take_along_axis(cuts, first + i, axis=1) for i in (-1, 0))
    return (sign * left.view(float)).ravel()


def nodes(law: Law, edges: Array, n: int) -> tuple[Array, Array]:
    """About n weighted points: a midpoint rule for rough functions."""
    mass = masses(law, edges)
    # A light cell gets more than its share of points: a rare class may live there.
    left, right, cell = _cut(edges, n * np.maximum(mass, (mass > 0) / (8 * len(mass))))
    X = np.minimum((left + right) / 2, np.nextafter(right, left))[:, None]
    density = np.exp(np.clip(law._log_density(X), -700, 690))
    return X, mass[cell] * (density / np.bincount(cell, density)[cell])


def integrate(law: Law, fn: Function, edges: Array, cells: int = FEW_CELLS) -> tuple[Array, Array]:
    """The right ends of cells on which fn is smooth, in no order, and ∫ fn dμ over each.

    Every cell is quartered until that no longer changes its integral.
    """
    left, right, _ = _cut(edges, np.maximum(cells * masses(law, edges), 1))
    coarse = cell_integrals(law, fn, np.column_stack([left, right]))[:, 0]
    for end, inner in (edges[:2], edges[:-3:-1]):
        tail = _follow_tail(law, fn, end, end - inner, np.abs(coarse).sum())
        left, right = np.r_[left, tail[:-1]], np.r_[right, tail[1:]]
        coarse = np.r_[coarse, cell_integrals(law, fn, tail[None])[0]]
    ends, integrals, size, limit = [], [], 0.0, MAX_CELLS + 4 * len(left)
    for depth in range(MAX_DEPTH + 1):
        cuts = _split(left, right, 4)
        fine = cell_integrals(law, fn, cuts)
        error = np.abs(fine.sum(axis=1) - coarse)
        rough = error > TOLERANCE * (size + np.abs(fine).sum())
        if depth == 8 and rough.sum() > 32 and cells < MANY_CELLS:
            # Among so many jumps, some pair will be close enough to hide between two nodes.
            return integrate(law, fn, edges, MANY_CELLS)
        size += np.abs(fine[~rough]).sum()
        last = (right - left <= 4 * np.spacing(np.abs(left))) | (rough & (depth == MAX_DEPTH))
        _refuse_spikes(law, cuts[last], fine[last], size)
        ends.append(cuts[~rough, 1:].ravel())
        integrals.append(fine[~rough].ravel())
        left, right, coarse = cuts[rough, :-1].ravel(), cuts[rough, 1:].ravel(), fine[rough].ravel()
        if not 0 < len(left) <= limit:
            break
    if error[rough].sum() > 1e-9 * size + 1e-14:
        warn_rough(error[rough].sum())
    return np.concatenate([*ends, right]), np.concatenate([*integrals, coarse])


def cell_integrals(law: Law, fn: Function, cuts: Array) -> Array:
    """For each cell between neighbouring cuts, its mass times the average of fn under the law."""
    if cuts[:, 1:].size == 0:
        return cuts[:, 1:]
    mass, left, right = masses(law, cuts), cuts[:, :-1, None], cuts[:, 1:, None]
    x = np.clip(left + (right - left) * NODES, np.nextafter(left, right), np.nextafter(right, left))
    logs = np.clip(law._log_density(x.reshape(-1, 1)), -1e300, 1e300).reshape(x.shape)
    peak = logs.max(axis=-1)
    weights = WEIGHTS * np.exp(logs - peak[..., None])
    with np.errstate(all="ignore"):
        by_density = np.exp(peak + np.log(np.diff(cuts) * weights.sum(axis=-1)))
    # Far in a tail, 1 − F is only rounding, while the density keeps its digits.
    mass = np.where(np.abs(by_density - mass) < 1e-14, by_density, mass)
    if (held := mass > 0).any():
        values = fn(x[held].reshape(-1, 1)).reshape(-1, len(NODES))
        mass[held] *= np.average(values, axis=1, weights=weights[held])
    return mass


def _follow_tail(law: Law, fn: Function, end: float, step: float, size: float) -> Array:
    """Cuts, in increasing order, from `end` outwards until what lies beyond them is negligible."""
    cuts, term, mass, before = [end], 0.0, 0.0, 0.0
    step = np.copysign(max(abs(step), 16 * np.spacing(abs(end))), step)
    with np.errstate(all="ignore"):
        while np.isfinite(further := cuts[-1] + step):
            beyond = masses(law, np.sort([cuts[-1], step * np.inf]))[0]
            here, there = law._log_density(np.array([[cuts[-1]], [further]]))
            before, mass = mass, beyond if beyond > 1e-15 else np.exp(here + np.log(abs(step)))
            if mass == 0 or (len(cuts) == 1 and beyond <= 1e-15 and there == -np.inf):
                term *= before <= 1e-15  # a law that stops at once has ended, and not underflowed
                break
            try:
                term = mass * abs(fn(np.array([cuts[-1:]]))[0])
            except ValueError as overflow:
                raise ValueError(NO_MEAN) from overflow
            if term <= TOLERANCE * size:
                break
            cuts, step, size = [*cuts, further], 2 * step, size + term
    if not term <= 1e-10 * size + before < np.inf:  # the floats ran out before the tail did
        raise ValueError(NO_MEAN)
    return np.sort(cuts)


def _refuse_spikes(law: Law, cuts: Array, integrals: Array, size: float) -> None:
    """Cells that cannot be cut further must not matter, if fn explodes in them."""
    if len(cuts):
        explodes = np.abs(integrals) > 1e4 * max(size, 1) * masses(law, cuts)
        if np.abs(integrals[explodes]).sum() > 1e-7 * size:
            raise ValueError(NO_MEAN)


def _split(left: Array, right: Array, pieces: int) -> Array:
    """Row i cuts [left[i], right[i]] into equal pieces."""
    cuts = left[:, None] + (right - left)[:, None] * np.linspace(0, 1, pieces + 1)
    cuts[:, -1] = right
    return cuts


def _cut(edges: Array, counts: Array) -> tuple[Array, Array, np.ndarray]:
    """Cut each cell into at least its count of equal pieces: their ends, and the cell of each."""
    pieces = np.ceil(counts).astype(int)
    cell = np.repeat(np.arange(len(pieces)), pieces)
    rank = np.arange(len(cell)) - (np.cumsum(pieces) - pieces)[cell]
    step = np.diff(edges)[cell] / pieces[cell]
    right = np.where(rank + 1 == pieces[cell], edges[cell + 1], edges[cell] + (rank + 1) * step)
    return edges[cell] + rank * step, right, cell
