import numpy as np


def stumps(X, y):
    # Every cut of each axis, with its training errors.
    for j in (0, 1):
        v = np.unique(X[:, j])
        middles = (v[:-1] + v[1:]) / 2
        cuts = np.r_[-np.inf, middles, np.inf]
        says = X[:, j] > cuts[:, None]
        errors = (says != (y == 1)).sum(axis=1)
        for t, wrong in zip(cuts, errors, strict=True):
            yield wrong, j, t, True
            yield len(y) - wrong, j, t, False


def rule(X, y):
    # The first of those with the fewest errors.
    best = min(stumps(X, y), key=lambda s: s[0])
    _, j, t, above = best
    return lambda x: (x[:, j] > t) == above
