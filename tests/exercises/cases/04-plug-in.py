import itertools
import math

import numpy as np
from scipy.integrate import quad


def difference_of_two_risks():
    def risk(threshold):
        return quad(lambda x: x, 0, threshold)[0] + quad(lambda x: 1 - x, threshold, 1)[0]

    return risk(0.3) - risk(0.5)


def memoriser_over_all_labellings_and_samples():
    return np.mean(
        [
            labels[x] != (labels[x] if x in sample else 0)
            for labels in itertools.product([0, 1], repeat=4)
            for *sample, x in itertools.product(range(4), repeat=3)
        ]
    )


def share_in_the_cell_by_comparisons():
    sample = zip([-0.1, 0.1, 0.2, 0.4, 0.5, 0.7], [1, 1, 0, 0, 1, 1], strict=True)
    return np.mean([label for x, label in sample if 0 <= x < 0.5])


def sides(mu, eta, guess, says_one=np.greater, factor=2):
    wrong = says_one(guess, 0.5) != (eta > 0.5)
    return np.sum(mu * abs(2 * eta - 1) * wrong), factor * np.sum(mu * abs(eta - guess))


def cells_by_astype(X, y, x, h):
    inside = np.all((X / h).astype(int) == (x / h).astype(int), axis=1)
    return y[inside].mean() if inside.any() else y.mean()


def decision(X, y, x, h):
    inside = np.all(X // h == x // h, axis=1)
    return (y[inside] if inside.any() else y).mean() > 0.5


def sides_from_two_risks(mu, eta, guess):
    risk = sum(m * (1 - e if g > 0.5 else e) for m, e, g in zip(mu, eta, guess, strict=True))
    return [risk - mu @ np.minimum(eta, 1 - eta), 2 * np.average(abs(guess - eta), weights=mu)]


def between_borders(below):
    def cell_estimate(X, y, x, h):
        corner = np.floor(x / h) * h
        inside = np.all((corner <= X) & below(X, corner + h), axis=1)
        return y[inside].mean() if inside.any() else y.mean()

    return cell_estimate


def cells_in_a_dictionary(X, y, x, h):
    def cell(point):
        return tuple(math.floor(value * (1 / h)) for value in point)

    labels = {}
    for row, label in zip(X, y, strict=True):
        labels.setdefault(cell(row), []).append(label)
    return np.mean(labels.get(cell(x), y))


NUMBERS = {
    "plug-in-shift": difference_of_two_risks,
    "plug-in-one-cell": share_in_the_cell_by_comparisons,
    "plug-in-four-points": memoriser_over_all_labellings_and_samples,
}

RIGHT = {
    "plug-in-both-sides": [sides_from_two_risks, sides],
    "plug-in-cell-estimate": [between_borders(np.less), cells_in_a_dictionary],
}

WRONG = {
    "plug-in-both-sides": [
        (lambda mu, eta, guess: sides(mu, eta, guess, factor=1), "factor 2"),
        (lambda mu, eta, guess: sides(mu, eta, guess, np.greater_equal), "exactly 1/2"),
        (lambda mu, eta, guess: sides(mu, eta, guess, lambda g, _: g.round()), ""),
        (lambda mu, eta, guess: np.minimum(sides(mu, eta, guess), 1), ""),
    ],
    "plug-in-cell-estimate": [
        (cells_by_astype, "rounds towards 0"),
        (decision, "the decision"),
        (between_borders(np.less_equal), "cells are closed"),
        (lambda X, y, x, h: cells_in_a_dictionary(X, y, x, h) or y.mean(), ""),
    ],
}
