import numpy as np


def rule(X, y):
    # Point i is on its right side when w @ z[i] > 0.
    signs = 2 * y[:, None] - 1
    z = signs * np.c_[np.ones(len(X)), X]
    w = np.zeros(3)

    def g(x):
        return w[0] + x @ w[1:] > 0

    # Each yield shows the classifier after a step.
    yield g
    while any(z @ w <= 0):
        for row in z:
            if row @ w <= 0:
                w += row
                yield g
