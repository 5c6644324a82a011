import numpy as np


def rule(X, y, units, rate):
    # One hidden layer (W, b) and an output (v, c).
    random = np.random.RandomState(0)
    W = random.normal(size=(units, 2))
    b = random.normal(size=units)
    v = random.normal(size=units) / units
    c = np.zeros(1)

    def g(x):
        return np.tanh(x @ W.T + b) @ v + c > 0

    while True:
        # Each yield shows the classifier after a step.
        yield g
        # Forwards: p estimates η at each Xᵢ.
        a = np.tanh(X @ W.T + b)
        p = (1 + np.tanh((a @ v + c) / 2)) / 2
        # Backwards: derivatives of the mean log loss.
        delta = (p - y) / len(y)
        hidden = np.outer(delta, v) * (1 - a**2)
        # A step against the gradient.
        v -= rate * delta @ a
        c -= rate * delta.sum()
        W -= rate * hidden.T @ X
        b -= rate * hidden.sum(axis=0)
