import numpy as np


def rule(X, y, h):
    # y is -1 except at the seeds. We fill it in.
    def near(x):
        across = x[:, :1] - X[:, 0]
        up = x[:, 1:] - X[:, 1]
        return np.sqrt(across**2 + up**2) <= h

    def g(x):
        # The window rule on the points labelled so far.
        w = near(x) & (y >= 0)
        w[~w.any(axis=1)] = y >= 0
        return w @ (2.0 * y - 1) > 0

    ball = near(X)
    crowd = ball[y == -1].sum(axis=0)
    ones = ball[y == 1].sum(axis=0)
    zeros = ball[y == 0].sum(axis=0)
    # Each yield shows the classifier after a step.
    yield g
    while (ready := (y == -1) & (ones + zeros > 0)).any():
        votes = np.maximum(ones + zeros, 1)
        sure = ready * np.maximum(ones, zeros) / votes
        # The surest; then the fullest ball; then the first.
        i = np.argmax((sure == sure.max()) * crowd)
        y[i] = ones[i] > zeros[i]
        ones += ball[i] * y[i]
        zeros += ball[i] * (1 - y[i])
        yield g
