import math

import numpy as np
from scipy import stats
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial.distance import cdist

import lecturelib as ll


def first_point_of_the_library():
    x = np.array([0, 10, 1, 4, 5, 5.5, 6, 8.5, 12, 13, 13.5])
    rule = ll.SequentialSelfTraining(h=2, unreached="nearest").fit(x[:, None], [0, 1] + [-1] * 9)
    return x[rule.order_[0]]


def least_worst_excess_of_a_threshold():
    x = (np.arange(1000) + 0.5) / 1000

    def risk(threshold, jump):
        eta = np.where(x > jump, 0.8, 0.2)
        return np.where(x > threshold, 1 - eta, eta).mean()

    return min(
        max(risk(threshold, jump) - risk(jump, jump) for jump in (0.3, 0.7))
        for threshold in np.linspace(0, 1, 101)
    )


def within_one_hop(X, given, h):
    return [any(np.linalg.norm(x - seed) <= h for seed in X[given != -1]) for x in X]


def with_open_balls(X, given, h):
    done = given != -1
    for _ in X:
        done = (cdist(X, X[done]) < h).any(axis=1)
    return done


def reached_by_a_stack(X, given, h):
    done = [label != -1 for label in given]
    stack = [i for i in range(len(X)) if done[i]]
    while stack:
        point = X[stack.pop()]
        for j, other in enumerate(X):
            if not done[j] and math.dist(point, other) <= h:
                done[j] = True
                stack.append(j)
    return done


def reached_by_components(X, given, h):
    component = connected_components(cdist(X, X, "sqeuclidean") <= h * h)[1]
    return np.isin(component, component[given >= 0])


def radius_by_bisection(X, given):
    low, high = 0, cdist(X, X).max()
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (low, middle) if all(reached_by_a_stack(X, given, middle)) else (middle, high)
    return high


def radius_by_minimax_paths(X, given):
    longest = cdist(X, X)
    for via in range(len(X)):
        longest = np.minimum(longest, np.maximum(longest[:, [via]], longest[via]))
    return longest[given >= 0].min(axis=0).max()


def one_seed_of_each_class(X, given, h):
    first = np.isin(np.arange(len(X)), np.unique(given, return_index=True)[1])
    return reached_by_components(X, np.where(first, given, -1), h) | (given >= 0)


NUMBERS = {
    "ssl-first-step": first_point_of_the_library,
    "ssl-good-seeds": lambda: stats.binom(10, 0.1).pmf(0),
    "ssl-two-thresholds": least_worst_excess_of_a_threshold,
}

RIGHT = {
    "ssl-reached": [reached_by_a_stack, reached_by_components],
    "ssl-smallest-radius": [radius_by_bisection, radius_by_minimax_paths],
}

WRONG = {
    "ssl-reached": [
        (within_one_hop, "one hop"),
        (with_open_balls, "balls are closed"),
        (one_seed_of_each_class, ""),
        (lambda X, given, h: reached_by_a_stack(X, given, h * h), ""),
        (lambda X, given, h: reached_by_a_stack(X, given, h**0.5), ""),
    ],
    "ssl-smallest-radius": [
        (lambda X, given: max(min(row) for row in cdist(X, X[given != -1])), "chain of shorter"),
        (lambda X, given: minimum_spanning_tree(cdist(X, X)).max(), "whole sample"),
        (lambda X, given: radius_by_minimax_paths(X, given).astype(X.dtype), "may be integers"),
    ],
}
