"""The k-NN and window rules against scikit-learn's, with the same threads allowed to both."""

import math
from functools import partial

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.neighbors import KNeighborsClassifier, RadiusNeighborsClassifier

from benchmarks.measure import Work, compare, growth
from lecturelib.rules.kernel import KernelClassifier
from lecturelib.rules.knn import KNNClassifier


def sample(n: int, d: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Draw X uniform on the unit cube, with η(x) its first coordinate."""
    rng = np.random.default_rng(seed)
    X = rng.random((n, d))
    return X, (rng.random(n) < X[:, 0]).astype(int)


def fit_and_predict(rule: ClassifierMixin, n: int, d: int, n_queries: int) -> Work:
    (X, y), (queries, _) = sample(n, d, seed=0), sample(n_queries, d, seed=1)
    return lambda: rule.fit(X, y).predict(queries)


def n_log_n(n: int) -> float:
    """The growth of queries × log n when both sizes are multiplied by ten, up to n."""
    return 10 * math.log(n) / math.log(n / 10)


def knn(n: int, d: int, n_queries: int, *, speedup: float, predicted: float) -> list[bool]:
    name = f"k-NN, k = 11, n = {n:,}, d = {d}, {n_queries:,} queries"
    ours = fit_and_predict(KNNClassifier(k=11), n, d, n_queries)
    peer = fit_and_predict(KNeighborsClassifier(11), n, d, n_queries)
    tenth = fit_and_predict(KNNClassifier(k=11), n // 10, d, n_queries // 10)
    return [
        compare(name, ours, peer, speedup=speedup, repeats=15),
        growth(name, tenth, ours, predicted=predicted),
    ]


def errors_for_all_k(n: int = 2_000, n_queries: int = 40_000) -> list[bool]:
    name = f"Errors for all odd k ≤ 101, n = {n:,}, {n_queries:,} queries"
    (X, y), (queries, truth) = sample(n, 2, seed=0), sample(n_queries, 2, seed=1)

    def one_search(step: int) -> np.ndarray:
        rule = KNNClassifier(k=101).fit(X[::step], y[::step])
        return rule.errors_by_k(queries[::step], truth[::step])[::2]

    def refit() -> list[float]:
        rules = (KNeighborsClassifier(k).fit(X, y) for k in range(1, 102, 2))
        return [1 - rule.score(queries, truth) for rule in rules]

    ours, tenth = partial(one_search, 1), partial(one_search, 10)
    return [
        compare(name, ours, refit, speedup=20, repeats=2),
        growth(name, tenth, ours, predicted=n_log_n(n)),
    ]


def window(n: int = 100_000, points_in_ball: int = 50) -> list[bool]:
    name = f"Window rule, n = {n:,}, {points_in_ball} points a ball, {n:,} queries"
    h = math.sqrt(points_in_ball / (math.pi * n))
    ours = fit_and_predict(KernelClassifier(h=h), n, 2, n)
    peer = fit_and_predict(RadiusNeighborsClassifier(h), n, 2, n)
    tenth = fit_and_predict(KernelClassifier(h=h * math.sqrt(10)), n // 10, 2, n // 10)
    return [compare(name, ours, peer, speedup=2.5), growth(name, tenth, ours, predicted=n_log_n(n))]


def main() -> bool:
    """Print one row for each measurement; were all the targets met?"""
    return all(
        knn(100_000, 2, 100_000, speedup=1.5, predicted=n_log_n(100_000))
        + knn(20_000, 64, 5_000, speedup=0.8, predicted=100)
        + errors_for_all_k()
        + window()
    )
