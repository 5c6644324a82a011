import numpy as np


def weights(x, X, h):
    # A row for each place x, a column for each Xᵢ.
    across, up = x[:, :1] - X[:, 0], x[:, 1:] - X[:, 1]
    w = 1.0 * (np.sqrt(across**2 + up**2) <= h)
    # If the ball is empty, the whole sample votes.
    w[w.sum(axis=1) == 0] = 1
    return w


def rule(X, y, h):
    def g(x):
        w = weights(x, X, h)
        # A tied vote goes to class 0.
        return w @ y > w @ (1 - y)

    return g
