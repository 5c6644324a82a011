import itertools
import math
import statistics
from collections import Counter

import numpy as np


def share_of_ones_by_sorting_tuples():
    sample = zip([1, 2, 4, 7, 8], [0, 1, 1, 0, 1], strict=True)
    ranked = sorted((abs(x - 4.5), i, label) for i, (x, label) in enumerate(sample))
    return sum(label for *_, label in ranked[:4]) / 4


def error_over_all_tosses_of_four_coins():
    return sum(
        0.1 ** sum(coins) * 0.9 ** (4 - sum(coins))
        for coins in itertools.product([0, 1], repeat=4)
        if coins[0] != (sum(coins[1:]) >= 2)
    )


def ranked(X, x):
    return sorted(range(len(X)), key=lambda i: ((X[i] - x) ** 2).sum())


def largest_label_on_ties(X, y, x, k):
    counts = Counter(y[ranked(X, x)[:k]])
    return max(counts, key=lambda label: (counts[label], label))


def error_with(first):
    def leave_one_out(X, y, k):
        votes = [y[ranked(X, x)[first : first + k]].mean() > 0.5 for x in X]
        return np.mean(np.array(votes) != y)

    return leave_one_out


def vote_in_plain_python(X, y, x, k):
    nearest = sorted((math.dist(row, x), i) for i, row in enumerate(X))[:k]
    return min(statistics.multimode(y[i] for _, i in nearest))


def vote_by_inner_products(X, y, x, k):
    order = np.lexsort((np.arange(len(X)), (X * X).sum(axis=1) - 2 * X @ x))
    labels, counts = np.unique(y[order[:k]], return_counts=True)
    return labels[counts.argmax()]


def leaving_out(vote):
    def leave_one_out(X, y, k):
        others = ~np.eye(len(X), dtype=bool)
        return np.mean([vote(X[o], y[o], X[i], k) != y[i] for i, o in enumerate(others)])

    return leave_one_out


def first_label_of_a_set(X, y, x, k):
    votes = y[ranked(X, x)[:k]].tolist()
    return max(set(votes), key=votes.count)


def own_distance_set_to(far):
    def leave_one_out(X, y, k):
        distances = np.linalg.norm(X[:, None] - X, axis=2)
        np.fill_diagonal(distances, far(distances))
        return np.mean((y[distances.argsort(kind="stable")[:, :k]].mean(axis=1) > 0.5) != y)

    return leave_one_out


def vote_after_rounding(X, y, x, k):
    return np.bincount(
        y[np.linalg.norm(X - x, axis=1).round(9).argsort(kind="stable")[:k]]
    ).argmax()


NUMBERS = {
    "knn-five-points": share_of_ones_by_sorting_tuples,
    "knn-three-voters": error_over_all_tosses_of_four_coins,
}

RIGHT = {
    "knn-vote": [vote_in_plain_python, vote_by_inner_products],
    "knn-leave-one-out": [leaving_out(vote_in_plain_python), leaving_out(vote_by_inner_products)],
}

WRONG = {
    "knn-vote": [
        (largest_label_on_ties, "goes to the largest label"),
        (lambda X, y, x, k: int(2 * y[ranked(X, x)[:k]].sum() > k), "two classes only"),
        (first_label_of_a_set, ""),
        (lambda X, y, x, k: vote_in_plain_python(X.astype("f4"), y, x, k), ""),
        (vote_after_rounding, ""),
        (lambda X, y, x, k: vote_in_plain_python(X.round(), y, x.round(), k), ""),
        (lambda X, y, x, k: vote_in_plain_python(X[:, :2], y, x[:2], k), ""),
    ],
    "knn-leave-one-out": [
        (error_with(0), "votes for itself"),
        (error_with(1), "a point is repeated"),
        (leaving_out(vote_after_rounding), ""),
        (own_distance_set_to(np.max), ""),
        (own_distance_set_to(lambda distances: 1e9), ""),
    ],
}
