"""Notice that training has failed or stopped too soon, which need not show as an overflow.

There are two yardsticks. A network should never end far behind the best constant prediction. And if
nearest neighbours predict its own sample better than it does, there was more to learn: that is a
fault unless the loss has settled, as it does in a network too small for the problem.
The thresholds are rules of thumb.
"""

import numpy as np
from scipy.special import entr
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from lecturelib.rules.neural_net.activations import ACTIVATIONS
from lecturelib.rules.neural_net.losses import log_loss, probabilities, squared_loss
from lecturelib.rules.neural_net.propagation import Layers, forward

ROWS_EXAMINED = 1_000
FLAT_SLOPE = 1e-3


def find_symptom(
    layers: Layers, X: np.ndarray, y: np.ndarray, activation: str, losses: np.ndarray
) -> str | None:
    """Say what is wrong with a network that had these losses, or return None if nothing shows."""
    rows = np.random.default_rng(0).permutation(len(X))[:ROWS_EXAMINED]
    X, y = X[rows], y[rows]
    shares = y.mean(axis=0)
    constant_loss = entr(shares if len(shares) > 1 else np.append(shares, 1 - shares)).sum()
    if constant_loss == 0 or not np.ptp(X, axis=0).any():
        return None  # One class, or one point: there was nothing to learn.
    *hidden, scores = forward(layers, X, activation=activation)[1]
    # The log loss whichever was trained, because the squared loss is bounded and hides a blow-up.
    ratio = log_loss(scores, y).mean() / constant_loss
    if not ratio < 1.5:
        return f"its log loss is {ratio:.3g} times that of a constant prediction"
    # A healthy ReLU is flat half of the time, and a healthy sigmoid seldom.
    state, usual = ("dead", 0.8) if activation == "relu" else ("saturated", 0.25)
    for number, z in enumerate(hidden, start=1):
        flat = np.mean(ACTIVATIONS[activation].derivative(z) < FLAT_SLOPE)
        if (flat > usual and ratio > 0.9) or (flat > 0.99 and ratio > 0.1):
            return f"the units of hidden layer {number} are {state} {flat:.0%} of the time"
    if np.ptp(probabilities(scores), axis=0).max() < 1e-3:
        return "it gives every point the same probabilities"

    before_last_quarter = losses[: max(1, 3 * len(losses) // 4)].min()
    falling = before_last_quarter - losses.min() >= 0.05 * (losses[0] - losses.min())
    if (falling or ratio > 0.95) and _is_behind_neighbours(scores, X, y):
        fault = "is no better than a constant" if ratio > 0.95 else "has a loss that still falls"
        return f"it {fault}, and nearest neighbours predict its sample better"
    return None


def _is_behind_neighbours(scores: np.ndarray, X: np.ndarray, y: np.ndarray) -> bool:
    """Do the √n nearest other points predict each label better, by more than chance would?"""
    search = NearestNeighbors(n_neighbors=int(len(X) ** 0.5))
    neighbours = search.fit(StandardScaler().fit_transform(X)).kneighbors(return_distance=False)
    lag = squared_loss(scores, y) - ((y[neighbours].mean(axis=1) - y) ** 2).sum(axis=1)
    return bool(lag.mean() > max(0.01, lag.std() / len(X) ** 0.5))
