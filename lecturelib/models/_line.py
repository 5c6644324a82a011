"""Integration against a density on the line.

The line is cut at quantiles of every component of the law, so no far, narrow or heavy-tailed
part is overlooked. Each cell takes its mass from the distribution function, which is exact
even beside a pole of the density; quadrature only finds an average within the cell.
"""

import warnings

import numpy as np
from numpy.polynomial import Legendre

from lecturelib.models._inputs import Array, Function
from lecturelib.models._law import Law

# Lobatto's seven-point rule includes the ends of a cell, so a jump cannot hide beside one.
_ROOTS = np.concatenate([[-1], np.sort(Legendre.basis(6).deriv().roots().real), [1]])
NODES = np.clip((_ROOTS + 1) / 2, 1e-11, 1 - 1e-11)
WEIGHTS = 1 / Legendre.basis(6)(_ROOTS) ** 2
FIRST_CELLS = 256
MAX_CELLS = 2**15
TOLERANCE = 1e-12  # for each cell, relative to the whole integral


def knots(law: Law) -> Array:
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
    values = decide(grid[:, None])
    at = np.flatnonzero(values[:-1] != values[1:])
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
    values = decide(start[:, None])
    # Floats of one sign are ordered like their bits: 13 cuts into 32 exhaust them at any scale.
    sign = np.where(start < 0, -1.0, 1.0)[:, None]
    left, right = (np.abs(x[:, None]).view(np.int64) for x in (start, end))
    for _ in range(13):
        cuts = left + ((right - left) * np.linspace(0, 1, 33)).astype(np.int64)
        cuts[:, -1:] = right
        inside = decide((sign * cuts.view(float)).reshape(-1, 1)).reshape(cuts.shape)
        first = (inside != values[:, None]).argmax(axis=1)[:, None].clip(1)
        left, right = (np.take_along_axis(cuts, first + i, axis=1) for i in (-1, 0))
    return (sign * left.view(float)).ravel()


def nodes(law: Law, edges: Array, n: int) -> tuple[Array, Array]:
    """About n points of nearly equal weight: a midpoint rule for rough functions."""
    mass = masses(law, edges)
    left, right, cell = _even_cells(edges, mass, n)
    X = ((left + right) / 2)[:, None]
    density = np.exp(np.clip(law._log_density(X), -700, 690))
    return X, mass[cell] * (density / np.bincount(cell, density)[cell])


def first_cells(law: Law, edges: Array) -> tuple[Array, Array]:
    """The ends of cells so light that a narrow bump cannot hide between the nodes of one."""
    return _even_cells(edges, masses(law, edges), FIRST_CELLS)[:2]


def integrate(law: Law, fn: Function, edges: Array) -> float:
    """∫ fn dμ: quarter every cell until quartering no longer changes its integral."""
    left, right = first_cells(law, edges)
    coarse = cell_integrals(law, fn, np.column_stack([left, right]))[:, 0]
    total, size, limit = 0.0, 0.0, MAX_CELLS + 4 * len(left)
    for _ in range(60):
        cuts = _split(left, right, 4)
        fine = cell_integrals(law, fn, cuts)
        error = np.abs(fine.sum(axis=1) - coarse)
        rough = error > TOLERANCE * (size + np.abs(fine).sum())
        total, size = total + fine[~rough].sum(), size + np.abs(fine[~rough]).sum()
        left, right, coarse = cuts[rough, :-1].ravel(), cuts[rough, 1:].ravel(), fine[rough].ravel()
        if not 0 < len(left) <= limit:
            break
    if error[rough].sum() > 1e-9 * size + 1e-14:
        warnings.warn(
            f"The integral is only good to about {error[rough].sum():.0e}: the function is too "
            "rough. If it jumps, give the places as breakpoints.",
            RuntimeWarning,
            stacklevel=3,
        )
    return float(total + coarse.sum() + _tail_integral(law, fn, edges))


def _tail_integral(law: Law, fn: Function, edges: Array) -> float:
    """What lies beyond the edges, with fn taken as constant there."""
    mass = masses(law, np.array([[-np.inf, edges[0]], [edges[-1], np.inf]]))[:, 0]
    ends = edges[[0, -1]][mass > 0, None]
    return float(mass[mass > 0] @ fn(ends)) if ends.size else 0.0


def _split(left: Array, right: Array, pieces: int) -> Array:
    """Row i cuts [left[i], right[i]] into equal pieces."""
    cuts = left[:, None] + (right - left)[:, None] * np.linspace(0, 1, pieces + 1)
    cuts[:, -1] = right
    return cuts


def _even_cells(edges: Array, mass: Array, n: int) -> tuple[Array, Array, np.ndarray]:
    """Cut the cells into pieces of mass about 1/n at most: their ends, and the cell of each."""
    pieces = np.ceil(mass * n).astype(int)
    cell = np.repeat(np.arange(len(mass)), pieces)
    rank = np.arange(len(cell)) - (np.cumsum(pieces) - pieces)[cell]
    step = np.diff(edges)[cell] / pieces[cell]
    right = np.where(rank + 1 == pieces[cell], edges[cell + 1], edges[cell] + (rank + 1) * step)
    return edges[cell] + rank * step, right, cell


def cell_integrals(law: Law, fn: Function, cuts: Array) -> Array:
    """For each cell between neighbouring cuts, its mass times the average of fn under the law."""
    mass = masses(law, cuts)
    occupied = mass > 0
    if not occupied.any():
        return mass
    left, right = cuts[:, :-1][occupied, None], cuts[:, 1:][occupied, None]
    x = np.clip(left + (right - left) * NODES, np.nextafter(left, right), np.nextafter(right, left))
    logs = np.clip(law._log_density(x.reshape(-1, 1)), -1e300, 1e300).reshape(x.shape)
    weights = WEIGHTS * np.exp(logs - logs.max(axis=1, keepdims=True))
    mass[occupied] *= np.average(fn(x.reshape(-1, 1)).reshape(x.shape), axis=1, weights=weights)
    return mass
