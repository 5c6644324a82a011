"""Exact ERM: how the time of each family grows, and the largest search over half-planes."""

import math
from functools import partial

import numpy as np

from benchmarks.measure import growth, peak_megabytes, seconds, verdict
from lecturelib.rules.erm import ERMClassifier
from lecturelib.rules.erm_search import MAX_PLANE_POINTS

PLANE_MEGABYTES = 100


def sample(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw two overlapping normal classes of equal probability."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, n)
    return rng.normal(size=(n, d)) + y[:, None], y


def largest_halfplane_search() -> bool:
    fit = partial(ERMClassifier(family="halfplanes").fit, *sample(MAX_PLANE_POINTS, 2))
    time, peak = seconds(fit), peak_megabytes(fit)
    met = peak <= PLANE_MEGABYTES
    print(
        f"ERM over halfplanes, n = {MAX_PLANE_POINTS:,}: {time:.3g} s (no target), "
        f"peak {peak:.1f} MB (at most {PLANE_MEGABYTES}, {verdict(met)})"
    )
    return met


def main() -> bool:
    met = [largest_halfplane_search()]
    # The time is of order n**power · log n.
    for family, n, d, power in [
        ("thresholds", 1_000_000, 1, 1),
        ("intervals", 1_000_000, 1, 1),
        ("stumps", 200_000, 10, 1),
        ("halfplanes", 5_000, 2, 2),
    ]:
        fit = ERMClassifier(family=family, m=5).fit
        small, large = partial(fit, *sample(n // 10, d)), partial(fit, *sample(n, d))
        predicted = 10**power * math.log(n) / math.log(n // 10)
        met.append(growth(f"ERM over {family}, n = {n:,}", small, large, predicted=predicted))
    return all(met)
