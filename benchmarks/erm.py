"""Exact ERM: half-planes against brute force, and how the time of each family grows."""

import math
from functools import partial

import numpy as np

from benchmarks.measure import compare, growth
from lecturelib.rules.erm import ERMClassifier


def sample(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw two overlapping normal classes of equal probability."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, n)
    return rng.normal(size=(n, d)) + y[:, None], y


def brute_force_halfplanes(X: np.ndarray, y: np.ndarray) -> float:
    """Count the errors of the line through every pair, with one matrix product a point: O(n³).

    With no three points collinear, a small move puts both points of a pair on their right sides.
    """
    n, ones = len(y), y == 1
    fewest = n
    for i in range(n - 1):
        offsets = X - X[i]
        normals = offsets[i + 1 :, ::-1] * [1, -1]
        wrong = (normals @ offsets.T > 0) != ones
        wrong[:, i] = False
        np.fill_diagonal(wrong[:, i + 1 :], False)
        errors = np.count_nonzero(wrong, axis=1)
        fewest = min(fewest, errors.min(), n - 2 - errors.max())
    return fewest / n


def halfplanes(labels: str, X: np.ndarray, y: np.ndarray, *, speedup: float | None) -> bool:
    name = f"Half-plane ERM against brute force, n = {len(y):,}, {labels}"
    ours = partial(ERMClassifier(family="halfplanes").fit, X, y)
    peer = partial(brute_force_halfplanes, X, y)
    if ours().empirical_risk_ != peer():
        raise AssertionError(f"{name}: the two minima differ.")
    return compare(name, ours, peer, speedup=speedup)


def main() -> bool:
    X, y = sample(1000, 2)
    met = [halfplanes("two normal classes", X, y, speedup=100)]
    # With no signal few pivots can be ruled out, so this shows the search without that help.
    halfplanes("shuffled labels", X, np.random.default_rng(1).permutation(y), speedup=None)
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
