import itertools
from functools import cache

import numpy as np

import lecturelib as ll
from lecturelib.rules.neural_net import flatten, initial_layers


def length_of_theta():
    return len(flatten(initial_layers([3, 5, 5, 5, 5, 1], random_state=0)))


def first_width_with_enough_pieces():
    pieces = ll.theory.affine_pieces(ll.theory.tent_network(10))
    return next(m for m in itertools.count(1) if (m + 1) ** 2 >= pieces)


def product_of_the_weights(layers, x):
    jacobian = np.eye(len(x))
    for W, _ in layers:
        jacobian = W @ jacobian
    return jacobian[0]


def active_at_zero(layers, x):
    jacobian = np.eye(len(x))
    for W, b in layers[:-1]:
        z = W @ x + b
        x, jacobian = np.maximum(z, 0), np.diag(z >= 0) @ W @ jacobian
    return (layers[-1][0] @ jacobian)[0]


def always_starts_with_zero(labels, changes):
    best = [0] * (changes + 1)
    for label in labels:
        best = [min(best[: s + 1]) + (s % 2 != label) for s in range(changes + 1)]
    return min(best)


def as_if_alternating(labels, changes):
    return max(0, int(np.ceil((len(labels) - 1 - changes) / 2)))


def gradient_by_a_complex_step(layers, x):
    def score(a):
        for W, b in layers[:-1]:
            z = W @ a + b
            a = np.where(z.real > 0, z, 0)
        return (layers[-1][0] @ a)[0]

    return [score(x + 1j * step).imag for step in np.eye(len(x))]


def gradient_by_recursion(layers, x):
    (W, b), *rest = layers
    if not rest:
        return W.ravel()
    z = W @ x + b
    return (gradient_by_recursion(rest, z.clip(0)) * np.heaviside(z, 0)) @ W


def errors_by_recursion(labels, changes):
    @cache
    def onwards(i, answer, left):
        if i == len(labels):
            return 0
        switched = [onwards(i, 1 - answer, left - 1)] if left else []
        return min([(labels[i] != answer) + onwards(i + 1, answer, left), *switched])

    return min(onwards(0, answer, changes) for answer in (0, 1))


def errors_by_segments(labels, changes):
    n, labels = len(labels), labels.tolist()

    @cache
    def minority(i, j):
        return min(sum(labels[i:j]), j - i - sum(labels[i:j]))

    best = [minority(0, j) for j in range(n + 1)]
    for _ in range(changes):
        best = [min(best[i] + minority(i, j) for i in range(j + 1)) for j in range(n + 1)]
    return best[n]


def flip_the_shortest_runs(labels, changes):
    runs = sorted(len(list(run)) for _, run in itertools.groupby(labels))
    return sum(runs[: max(0, len(runs) - changes) // 2])


NUMBERS = {
    "deep-count-weights": length_of_theta,
    "deep-least-width": first_width_with_enough_pieces,
}

RIGHT = {
    "deep-input-gradient": [gradient_by_a_complex_step, gradient_by_recursion],
    "deep-fewest-errors": [errors_by_recursion, errors_by_segments],
}

WRONG = {
    "deep-input-gradient": [
        (product_of_the_weights, "an inactive unit passes nothing back"),
        (active_at_zero, "counts as active"),
        (lambda layers, x: np.array(gradient_by_recursion(layers, x), x.dtype), "may be integers"),
        (lambda layers, x: gradient_by_recursion(layers, x) * (x != 0), ""),
        (lambda layers, x: gradient_by_recursion(layers, x - 1e-9), ""),
        (lambda layers, x: gradient_by_recursion([*layers, (np.eye(1), 0)], x), ""),
    ],
    "deep-fewest-errors": [
        (always_starts_with_zero, "may start with 1"),
        (as_if_alternating, "only when the labels alternate"),
        (flip_the_shortest_runs, ""),
        (lambda labels, changes: errors_by_recursion(labels, min(changes, len(labels) // 2)), ""),
    ],
}
