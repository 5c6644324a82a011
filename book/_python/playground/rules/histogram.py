import numpy as np


def weights(x, X, h):
    # A row for each place x, a column for each Xᵢ.
    a, b = np.floor(x / h), np.floor(X / h)
    w = 1.0 * (a[:, :1] == b[:, 0]) * (a[:, 1:] == b[:, 1])
    # If the cell is empty, the whole sample votes.
    w[w.sum(axis=1) == 0] = 1
    return w


def rule(X, y, h):
    def g(x):
        w = weights(x, X, h)
        # A tied vote goes to class 0.
        return w @ y > w @ (1 - y)

    return g
