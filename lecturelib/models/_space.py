"""Integration in two or more dimensions, on Sobol' points carried to each component of the law."""

import numpy as np
from scipy.stats import qmc

from lecturelib.models._inputs import Array, Function
from lecturelib.models._law import NO_MEAN, Law, warn_rough, weighted_sum
from lecturelib.models.mixture import Mixture

REPLICATES = 8
MAX_COORDINATES = 2**22  # in one replicate
SMALL = 0.01  # an integral below this may live in the tails


def nodes(law: Law, n: int, seed: int = 0, *, in_tails: bool = False) -> tuple[Array, Array]:
    """About n weighted points, by importance sampling if the law alone would neglect a region.

    A rare component gets more than its share of them, and tails are reached by wider components.
    """
    shares = [(max(share, 1 / (4 * len(law._parts))), part) for share, part in law._parts]
    shares += [(share, wide) for share, part in shares for wide in part._wider(in_tails)]
    total = sum(share for share, _ in shares)
    source = Mixture([part for _, part in shares], [share / total for share, _ in shares])
    rng, points, weights = np.random.default_rng(seed), [], []
    for share, part in source._parts:
        sobol = qmc.Sobol(part._cube_dim, bits=30, rng=rng)
        # Off the faces of the cube, where quantiles are infinite.
        X, w = part._from_cube(sobol.random_base2(max(round(np.log2(n * share)), 2)) + 2.0**-31)
        w = share * w / w.sum()
        if shares != law._parts:
            w *= np.exp(law._log_density(X) - source._log_density(X))
        points.append(X)
        weights.append(w)
    return np.concatenate(points), np.concatenate(weights) / sum(map(np.sum, weights))


def integrate(law: Law, fn: Function) -> float:
    """∫ fn dμ: add points until independent scramblings of them agree."""
    accuracy = 1e-4 if law.dim == 2 else 1e-3
    n = min(2**13, MAX_COORDINATES // law.dim)
    in_tails = not SMALL < _replicate(fn, *nodes(law, n))[1] < 1 / SMALL
    while True:
        runs = [_replicate(fn, *nodes(law, n, s, in_tails=in_tails)) for s in range(REPLICATES)]
        estimates, sizes, peaks = np.transpose(runs)
        # Eight replicates can understate their spread, hence the margin of six standard errors.
        error, size = 6 * np.std(estimates, ddof=1) / np.sqrt(REPLICATES), sizes.mean()
        allowed = min(accuracy * max(1, size), 0.02 * size + 1e-9)
        growth = 2 if error < 2 * allowed else 4
        if error <= allowed or growth * n * law.dim > MAX_COORDINATES:
            break
        n *= growth
    if error > 2 * allowed:
        if peaks.max() > 1e3 * max(1, np.median(sizes)):
            raise ValueError(NO_MEAN)
        warn_rough(error / 2)
    return float(estimates.mean())


def _replicate(fn: Function, X: Array, weights: Array) -> tuple[float, float, float]:
    """E fn, E |fn| and max |fn| on these points."""
    sizes = np.abs(values := fn(X))
    return weighted_sum(weights, values), float(weights @ sizes), sizes.max()
