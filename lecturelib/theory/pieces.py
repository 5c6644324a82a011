"""The affine pieces of a ReLU network on the line, counted in exact arithmetic."""

import math
from fractions import Fraction

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lecturelib.rules.neural_net.classifier import NeuralNetClassifier
from lecturelib.rules.neural_net.propagation import Layers
from lecturelib.theory.networks import ExplicitNetwork, check_interval

MAX_PIECES = 2**16


def affine_pieces(
    network: ExplicitNetwork | NeuralNetClassifier | Layers,
    *,
    interval: tuple[float, float] = (0, 1),
) -> int:
    """The number of maximal affine pieces of a ReLU network on an interval: see `kinks`.

    >>> from lecturelib.theory import tent_network
    >>> affine_pieces(tent_network(5))
    32
    """
    return len(kinks(network, interval=interval)) + 1


def kinks(
    network: ExplicitNetwork | NeuralNetClassifier | Layers,
    *,
    interval: tuple[float, float] = (0, 1),
) -> np.ndarray:
    """The points inside the interval at which a ReLU network changes slope, in order.

    The network is explicit, or a list of layers (W, b), or a classifier fitted to one feature and
    two classes, whose score is then the function. Every unit is affine on each piece so far, and
    each layer cuts the pieces where its units change sign. A float is a fraction, so all this is
    done exactly, for the weights as stored: no kink is too slight or too close to another to count.
    The time is proportional to pieces × weights. More than 65,536 pieces in a layer are refused.

    >>> from lecturelib.theory import tent_network
    >>> kinks(tent_network(2))
    array([0.25, 0.5 , 0.75])
    """
    layers = _relu_layers(network)
    edges = [Fraction(end) for end in check_interval(interval)]
    # On piece i, unit u is (slopes[i, u]·x + intercepts[i, u])/scale, in Python's unbounded ints.
    slopes, intercepts, scale = np.ones((1, 1), dtype=object), np.zeros((1, 1), dtype=object), 1
    for depth, layer in enumerate(layers):
        if depth > 0:
            edges, slopes, intercepts = _rectify(edges, slopes, intercepts)
        W, b, denominator = _as_integers(*layer)
        slopes, intercepts = slopes @ W.T, intercepts @ W.T + b * scale
        scale *= denominator
    return np.array(edges[1:-1], dtype=float)[slopes[1:, 0] != slopes[:-1, 0]]


def _rectify(
    edges: list[Fraction], slopes: np.ndarray, intercepts: np.ndarray
) -> tuple[list[Fraction], np.ndarray, np.ndarray]:
    """Apply the ReLU: cut each piece at its units' zeros, and silence the units below zero."""
    left, right = _signs(edges[:-1], slopes, intercepts), _signs(edges[1:], slopes, intercepts)
    starts = [[edge] for edge in edges[:-1]]
    for i, unit in np.argwhere(left * right < 0).tolist():
        zero = Fraction(-intercepts[i, unit], slopes[i, unit])
        if zero not in starts[i]:
            starts[i].append(zero)
    counts = [len(points) for points in starts]
    if sum(counts) > MAX_PIECES:
        raise ValueError(
            f"network has more than {MAX_PIECES:,} pieces, the limit of an exact count. "
            "Take a shorter interval or fewer layers."
        )
    edges = [point for points in starts for point in sorted(points)] + edges[-1:]
    slopes, intercepts = np.repeat(slopes, counts, axis=0), np.repeat(intercepts, counts, axis=0)
    on = _signs(edges[:-1], slopes, intercepts) + _signs(edges[1:], slopes, intercepts) > 0
    return edges, np.where(on, slopes, 0), np.where(on, intercepts, 0)


def _signs(points: list[Fraction], slopes: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
    """The sign of each unit of piece i at points[i]."""
    p, q = np.array([point.as_integer_ratio() for point in points], dtype=object).T
    return np.sign(slopes * p[:, None] + intercepts * q[:, None]).astype(int)


def _as_integers(W: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
    """Write a layer as integers over a common denominator."""
    ratios = [weight.as_integer_ratio() for weight in [*W.flat, *b]]
    denominator = math.lcm(*(q for _, q in ratios))
    integers = np.array([p * (denominator // q) for p, q in ratios], dtype=object)
    return integers[: W.size].reshape(W.shape), integers[W.size :], denominator


def _relu_layers(network: ExplicitNetwork | NeuralNetClassifier | Layers) -> Layers:
    if isinstance(network, NeuralNetClassifier):
        check_is_fitted(network)
        layers, activation = network.layers_, network.activation
    elif isinstance(network, ExplicitNetwork):
        layers, activation = network.layers, network.activation
    else:
        layers, activation = network, "relu"
    if activation != "relu":
        raise ValueError(f"network must have the activation 'relu'; got {activation!r}.")
    return ExplicitNetwork(layers).layers
