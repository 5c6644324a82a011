import itertools
import math

import numpy as np


def squared_error_over_all_labels():
    labels = np.array(list(itertools.product([0, 1], repeat=3)))
    return np.mean((labels @ [1 / 2, 1 / 4, 1 / 4] - 1 / 2) ** 2)


def admirers_by_sorting():
    points = [-4, -1, 2, 3, 4.5]
    return sum(0 in sorted({0, *points} - {p}, key=lambda q: abs(q - p))[:2] for p in points)


def weights_with(cell, empty):
    def histogram_weights(X, x, h):
        same = np.all(cell(X / h) == cell(x / h), axis=1)
        return same / same.sum() if same.any() else np.full(len(X), empty / len(X))

    return histogram_weights


def admirers_with(ahead):
    def count_admirers(X, x, k):
        return sum(
            ahead(((np.delete(X, i, 0) - row) ** 2).sum(axis=1), ((x - row) ** 2).sum()).sum() < k
            for i, row in enumerate(X)
        )

    return count_admirers


def weights_by_remainders(X, x, h):
    same = [np.allclose(row - row % h, x - x % h, rtol=0, atol=h / 2) for row in X]
    return [s / sum(same) for s in same] if any(same) else [1 / len(X)] * len(X)


def admirers_by_pairs(X, x, k):
    def rank(i):
        own = math.dist(X[i], x), i
        return sum((math.dist(X[i], X[j]), j) < own for j in range(len(X)) if j != i)

    return sum(rank(i) < k for i in range(len(X)))


def admirers_by_inner_products(X, x, k):
    squares = (X * X).sum(axis=1) - 2 * X @ X.T
    np.fill_diagonal(squares, x @ x - 2 * X @ x)
    return (np.argsort(squares, kind="stable")[:, :k] == np.arange(len(X))[:, None]).sum()


def cells_named_by_their_digits(X, x, h):
    *names, own = ("".join(str(math.floor(v / h)) for v in point) for point in [*X, x])
    same = np.array(names) == own
    return same / same.sum() if same.any() else np.full(len(X), 1 / len(X))


def admirers_by_overwriting(X, x, k):
    count = 0
    for i, row in enumerate(X):
        points = X.copy()
        points[i] = x
        count += i in np.linalg.norm(points - row, axis=1).argsort(kind="stable")[:k]
    return count


NUMBERS = {
    "stone-three-weights": squared_error_over_all_labels,
    "stone-count-on-line": admirers_by_sorting,
}

RIGHT = {
    "stone-histogram-weights": [weights_with(np.floor, empty=1), weights_by_remainders],
    "stone-admirers": [admirers_by_pairs, admirers_by_inner_products, admirers_by_overwriting],
}

WRONG = {
    "stone-histogram-weights": [
        (weights_with(np.floor, empty=0), "an empty cell"),
        (weights_with(lambda X: X.astype(int), empty=1), "towards 0"),
        (weights_with(np.ceil, empty=1), "the cell below"),
        (lambda X, x, h: np.array(weights_by_remainders(X, x, h), X.dtype), "may be integers"),
        (cells_named_by_their_digits, ""),
    ],
    "stone-admirers": [
        (admirers_with(np.less), "wins every tie"),
        (admirers_with(np.less_equal), "loses every tie"),
        (lambda X, x, k: min(admirers_by_pairs(X, x, k), 3 * k), ""),
        (lambda X, x, k: admirers_by_pairs(X, 0 * x, k), ""),
    ],
}
