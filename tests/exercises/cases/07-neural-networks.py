from fractions import Fraction

import numpy as np
from sklearn.neural_network import MLPClassifier


def where_the_two_bounds_meet():
    points, signs = np.array([[1, 1], [1, 3]]), np.array([-1, 1])
    margin = (signs * (points @ [-2, 1])).min() / np.hypot(-2, 1)
    radius = np.linalg.norm(points, axis=1).max()
    return max(t for t in range(1000) if t * margin <= radius * np.sqrt(t) + 1e-9)


def weights_of_a_scikit_learn_network():
    network = MLPClassifier((6, 3), random_state=0)
    network.partial_fit(np.eye(4), [0, 1, 0, 1], classes=[0, 1])
    return sum(array.size for array in network.coefs_ + network.intercepts_)


def strict_test(X, y, passes):
    w = np.zeros(X.shape[1] + 1)
    for _ in range(passes):
        for x, sign in zip(X, 2 * y - 1, strict=True):
            if sign * (w[0] + w[1:] @ x) < 0:
                w += sign * np.r_[1, x]
    return w


def raw_labels(X, y, passes):
    w = np.zeros(X.shape[1] + 1)
    for _ in range(passes):
        for x, label in zip(X, y, strict=True):
            if label * (w[0] + w[1:] @ x) <= 0:
                w += label * np.r_[1, x]
    return w


def intercept_last(X, y, passes):
    w = np.zeros(X.shape[1] + 1)
    for _ in range(passes):
        for x, sign in zip(X, 2 * y - 1, strict=True):
            if sign * (w @ np.r_[x, 1]) <= 0:
                w += sign * np.r_[x, 1]
    return w


def weights_of_type(dtype, margin=0):
    def perceptron(X, y, passes):
        w = np.zeros(X.shape[1] + 1, dtype)
        for _ in range(passes):
            for x, s in zip(X, 2 * y - 1, strict=True):
                if s * (w[0] + w[1:] @ x) <= margin:
                    w[0] += s
                    w[1:] = w[1:] + s * x
        return w

    return perceptron


def dual_form_in_fractions(X, y, passes):
    rows = np.array([[1, *map(Fraction, row)] for row in X.tolist()])
    signed = rows * np.where(y, 1, -1).astype(object)[:, None]
    gram, updates = signed @ signed.T, np.zeros(len(X), object)
    for i in list(range(len(X))) * passes:
        updates[i] += int(gram[i] @ updates <= 0)
    return updates @ signed


def hinges_by_a_linear_system(t, y):
    return np.linalg.solve(np.maximum(t[1:, None] - t[:-1], 0), y[1:] - y[0])


def hinges_one_by_one(t, y):
    c = []
    for i in range(1, len(t)):
        so_far = y[0] + sum(weight * (t[i] - t[j]) for j, weight in enumerate(c))
        c.append((y[i] - so_far) / (t[i] - t[i - 1]))
    return c


NUMBERS = {
    "nn-novikoff-bound": where_the_two_bounds_meet,
    "nn-count-weights": weights_of_a_scikit_learn_network,
}

RIGHT = {
    "nn-perceptron": [weights_of_type(float), dual_form_in_fractions],
    "nn-hinges": [hinges_by_a_linear_system, hinges_one_by_one],
}

WRONG = {
    "nn-perceptron": [
        (strict_test, "never leave 0"),
        (raw_labels, "class 0 never move"),
        (intercept_last, "intercept comes last"),
        (weights_of_type(int), "array of integers"),
        (weights_of_type(float, margin=1e-6), ""),
    ],
    "nn-hinges": [
        (lambda t, y: (y[1:] - y[:-1]) / (t[1:] - t[:-1]), "these are the slopes"),
        (lambda t, y: np.r_[y[1] - y[0], np.diff(y, 2)], "width of its own cell"),
        (lambda t, y: np.array(hinges_one_by_one(t, y), t.dtype), "may be integers"),
    ],
}
