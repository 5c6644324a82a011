import numpy as np


def weights(x, X, k):
    # A row for each place x, a column for each Xᵢ.
    across, up = x[:, :1] - X[:, 0], x[:, 1:] - X[:, 1]
    far = np.sqrt(across**2 + up**2)
    # H is the distance to the k-th nearest.
    k = min(k, len(X))
    H = np.partition(far, k - 1)[:, [k - 1]]
    inside, edge = far < H, far == H
    # At equal distances, the earlier point is nearer.
    room = k - inside.sum(axis=1, keepdims=True)
    return inside | edge & (edge.cumsum(axis=1) <= room)


def rule(X, y, k):
    def g(x):
        w = 1.0 * weights(x, X, k)
        # A tied vote goes to class 0.
        return w @ y > w @ (1 - y)

    return g
