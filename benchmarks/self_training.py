"""Self-training against finding its pairs of neighbours, and on a million points."""

import math
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import numpy as np
from scipy.spatial import cKDTree

from benchmarks.measure import compare, growth, verdict
from lecturelib.models import sine_valley
from lecturelib.rules.self_training import SequentialSelfTraining

POINTS_A_BALL = 50
SMALL, LARGE, MILLION = 24_000, 240_000, 1_000_000


@cache
def problem(l: int) -> tuple[np.ndarray, np.ndarray, float]:
    """Two seeds and l unlabelled points of the sine law, with h for 50 points a ball on average."""
    unlabelled, _ = sine_valley(frequency=4).sample(l, random_state=0)
    X = np.vstack([[[0, -0.8], [0, 0.8]], unlabelled])
    h = math.sqrt(4 * POINTS_A_BALL / (math.pi * l))  # right for a uniform law on the square
    found = cKDTree(X).query_ball_point(X[:5000], h, return_length=True).mean()
    return X, np.r_[0, 1, np.full(l, -1)], h * math.sqrt(POINTS_A_BALL / found)


def fit(l: int) -> SequentialSelfTraining:
    X, y, h = problem(l)
    return SequentialSelfTraining(h=h).fit(X, y)


def find_pairs(l: int) -> np.ndarray:
    X, _, h = problem(l)
    return cKDTree(X).query_pairs(h, output_type="ndarray")


def fit_alone(X: np.ndarray, y: np.ndarray, h: float) -> tuple[float, float, float]:
    """Seconds, mean points a ball, and the peak resident megabytes of the whole process."""
    start = time.perf_counter()
    rule = SequentialSelfTraining(h=h).fit(X, y)
    elapsed = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
    return elapsed, rule.ball_counts_.mean(), peak


def million_fits_in_a_gigabyte() -> bool:
    # A child of this process would inherit its peak; a child of the fork server does not.
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
        elapsed, ball, peak = fresh.submit(fit_alone, *problem(MILLION)).result()
    met = peak <= 1000
    print(
        f"Self-training, l = {MILLION:,}, {ball:.1f} points a ball: {elapsed:.1f} s, "
        f"peak resident {peak:.0f} MB (target 1000 MB, {verdict(met)})",
        flush=True,
    )
    return met


def main() -> bool:
    met = [
        compare(
            f"Self-training against query_pairs, l = {l:,}",
            partial(fit, l),
            partial(find_pairs, l),
            speedup=1 / 8,
        )
        for l in (SMALL, LARGE)
    ]
    small, large = partial(fit, SMALL), partial(fit, LARGE)
    work = [l * (POINTS_A_BALL + math.log2(l)) for l in (SMALL, LARGE)]
    met.append(growth("Self-training", small, large, predicted=work[1] / work[0]))
    met.append(million_fits_in_a_gigabyte())
    return all(met)
