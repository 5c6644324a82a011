"""A network as a list of layers (W, b): values go forwards through it, derivatives backwards.

W has a row for each unit of its layer, so that zⱼ = Wⱼaⱼ₋₁ + bⱼ and aⱼ = σ(zⱼ) for one point.
Arrays hold a point in each row, so the code has the transposes of these equations.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lecturelib._settings import as_choice, as_generator
from lecturelib.rules.neural_net.activations import ACTIVATIONS
from lecturelib.rules.neural_net.losses import LOSSES

Layers = list[tuple[np.ndarray, np.ndarray]]

MAX_WEIGHTS = 10**8


def initial_layers(
    sizes: Sequence[int],
    *,
    activation: str = "relu",
    random_state: int | np.random.Generator | np.random.RandomState | None = None,
) -> Layers:
    """Draw random layers of the given sizes, from the input to the output.

    A unit with m inputs gets normal weights of variance 1/m, which keeps z about as large as those
    inputs; after a ReLU, which zeroes half of what it receives, the variance is 2/m. Biases are
    uniform within 1/√m of 0, so that the units' hyperplanes do not all meet at the origin.

    >>> [W.shape for W, b in initial_layers([2, 8, 1], random_state=0)]
    [(8, 2), (1, 8)]
    """
    as_choice(activation, "activation", ACTIVATIONS)
    if (weights := count_weights(sizes)) > MAX_WEIGHTS:
        raise ValueError(f"sizes gives {weights:,} weights; the limit is {MAX_WEIGHTS:,}.")
    rng = as_generator(random_state)
    layers: Layers = []
    for m, units in pairwise(sizes):
        gain = 2 if layers and activation == "relu" else 1
        W = rng.normal(scale=np.sqrt(gain / m), size=(units, m))
        layers.append((W, rng.uniform(-1, 1, size=units) / np.sqrt(m)))
    return layers


def forward(
    layers: Layers, X: np.ndarray, *, activation: str = "relu"
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return lists a and z of what enters each layer and of the weighted sums that it forms.

    ``a[0]`` is X, ``a[j + 1]`` is σ(``z[j]``), and ``z[-1]`` holds the network's scores.
    The cost is one multiplication for each weight and point.

    >>> absolute = [(np.array([[1.0], [-1.0]]), np.zeros(2)), (np.ones((1, 2)), np.zeros(1))]
    >>> a, z = forward(absolute, np.array([[-3.0]]))
    >>> a[1], z[-1]
    (array([[0., 3.]]), array([[3.]]))
    """
    sigma = ACTIVATIONS[as_choice(activation, "activation", ACTIVATIONS)].function
    a, z = [X], []
    for W, b in layers[:-1]:
        z.append(a[-1] @ W.T + b)
        a.append(sigma(z[-1]))
    W, b = layers[-1]
    z.append(a[-1] @ W.T + b)
    return a, z


def mean_loss(
    layers: Layers, X: np.ndarray, y: np.ndarray, *, activation: str = "relu", loss: str = "log"
) -> float:
    """The mean loss on the points X: the function whose gradient `backpropagate` computes.

    With one output, y holds the labels 0 and 1. With several, y has a row for each point, which is
    1 in the column of its label and 0 elsewhere.

    >>> undecided = [(np.zeros((1, 2)), np.zeros(1))]
    >>> mean_loss(undecided, np.eye(2), np.array([0, 1]), loss="squared")
    0.25
    """
    function = LOSSES[as_choice(loss, "loss", LOSSES)].function
    scores = forward(layers, X, activation=activation)[1][-1]
    return float(function(scores, y.reshape(scores.shape)).mean())


def backpropagate(
    layers: Layers,
    X: np.ndarray,
    y: np.ndarray,
    *,
    activation: str = "relu",
    loss: str = "log",
    out: Layers | None = None,
) -> Layers:
    """The gradient of `mean_loss`, as a pair (∂/∂W, ∂/∂b) for each layer.

    With δⱼ = ∂loss/∂zⱼ, the chain rule gives ∂loss/∂Wⱼ = δⱼaⱼ₋₁ᵀ, ∂loss/∂bⱼ = δⱼ and
    δⱼ₋₁ = σ′(zⱼ₋₁) ⊙ Wⱼᵀδⱼ. The result is exact but for rounding, and costs about three forward
    passes however many weights there are. It is written into ``out``, if that is given.

    >>> undecided = [(np.zeros((1, 2)), np.zeros(1))]
    >>> backpropagate(undecided, np.eye(2), np.array([0, 1]))
    [(array([[ 0.25, -0.25]]), array([0.]))]
    """
    gradient = out or [(np.empty(W.shape), np.empty(b.shape)) for W, b in layers]
    a, z = forward(layers, X, activation=activation)
    loss_derivative = LOSSES[as_choice(loss, "loss", LOSSES)].derivative
    delta = loss_derivative(z[-1], y.reshape(z[-1].shape)) / len(X)
    for j in reversed(range(len(layers))):
        (W, _), (dW, db) = layers[j], gradient[j]
        dW[:] = delta.T @ a[j]
        db[:] = delta.sum(axis=0)
        if j > 0:
            delta = ACTIVATIONS[activation].derivative(z[j - 1]) * (delta @ W)
    return gradient


def count_weights(sizes: Sequence[int]) -> int:
    """P, the length of θ: each unit has a weight for each of its inputs, and a bias."""
    return sum(int(units) * (int(m) + 1) for m, units in pairwise(sizes))


def flatten(layers: Layers) -> np.ndarray:
    """Copy all weights and biases into one vector θ.

    >>> flatten([(np.array([[1.0, 2.0]]), np.array([3.0]))])
    array([1., 2., 3.])
    """
    return np.concatenate([array.ravel() for layer in layers for array in layer])


def unflatten(theta: np.ndarray, sizes: Sequence[int]) -> Layers:
    """See the vector θ as layers of the given sizes. They are views: they change when θ does.

    >>> unflatten(np.array([1.0, 2.0, 3.0]), [2, 1])
    [(array([[1., 2.]]), array([3.]))]
    """
    counts = [count for m, units in pairwise(sizes) for count in (units * m, units)]
    if theta.shape != (sum(counts),):
        raise ValueError(
            f"theta must be a vector of {sum(counts)} numbers for layers of sizes {list(sizes)}; "
            f"got shape {theta.shape}."
        )
    parts = np.split(theta, np.cumsum(counts)[:-1])
    return [(W.reshape(len(b), -1), b) for W, b in zip(parts[::2], parts[1::2], strict=True)]
