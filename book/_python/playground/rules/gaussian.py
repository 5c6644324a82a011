import numpy as np


def weights(x, X, h):
    # A row for each place x, a column for each Xᵢ.
    across, up = x[:, :1] - X[:, 0], x[:, 1:] - X[:, 1]
    square = (across**2 + up**2) / h**2
    # A common factor keeps a row from rounding to 0.
    least = square.min(axis=1, keepdims=True)
    return np.exp(-(square - least) / 2)


def rule(X, y, h):
    def g(x):
        w = weights(x, X, h)
        # A tied vote goes to class 0.
        return w @ y > w @ (1 - y)

    return g
