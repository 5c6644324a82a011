"""The affine pieces of a ReLU network on the line, counted in exact arithmetic."""

import math
from fractions import Fraction
from itertools import takewhile

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lecturelib._settings import as_count
from lecturelib.rules.neural_net import NeuralNetClassifier
from lecturelib.theory.networks import ExplicitNetwork, Layers, check_interval

MAX_PIECES, MAX_WEIGHTS, MAX_WORK = 2**16, 2**20, 2**26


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
    A layer may have 65,536 units and pieces, 2²⁰ weights, and 2²⁶ for the pieces that enter it
    times its weights; more is refused.

    >>> from lecturelib.theory import tent_network
    >>> kinks(tent_network(2))
    array([0.25, 0.5 , 0.75])
    """
    layers = _relu_layers(network)
    edges = [Fraction(end) for end in check_interval(interval)]
    # On piece i, unit u is (lines[i, 0, u]·x + lines[i, 1, u])/scale, in Python's unbounded ints.
    W, b, scale = _as_integers(*layers[0])
    lines = np.array([[W[:, 0], b]])
    for layer in layers[1:]:
        W, b, denominator = _as_integers(*layer)
        before = len(lines)
        edges, lines = _through_relu(edges, lines, W)
        if before < MAX_PIECES // 64 <= len(lines):
            _look_ahead(layers, edges)
        lines[:, 1] += b * scale
        scale *= denominator
    return np.array(edges[1:-1], dtype=float)[lines[1:, 0, 0] != lines[:-1, 0, 0]]


def _through_relu(
    edges: list[Fraction], lines: np.ndarray, W: np.ndarray
) -> tuple[list[Fraction], np.ndarray]:
    """The pieces of W·relu(units): from left to right, each unit joins or leaves at its zero."""
    left, right = _signs(edges[:-1], lines), _signs(edges[1:], lines)
    turns = np.argwhere(left * right < 0).tolist()
    zeros = [Fraction(-lines[i, 1, unit], lines[i, 0, unit]) for i, unit in turns]
    count = len(lines) + len(set(zeros))
    if count > MAX_PIECES or max(len(lines) * W.size, 16 * count * len(W)) > MAX_WORK:
        raise _too_many()
    on = np.where(left == 0, right, left) > 0
    at_edges = np.where(on[:, None], lines, 0) @ W.T
    events = [(edge, i, -1) for i, edge in enumerate(edges[:-1])]
    events += [(zero, i, unit) for zero, (i, unit) in zip(zeros, turns, strict=True)]
    pieces, line = {}, at_edges[0]
    for point, i, unit in sorted(events):
        if unit < 0:
            line = at_edges[i]
        else:
            line = line + np.outer(lines[i, :, unit] * int(right[i, unit]), W[:, unit])
        pieces[point] = line
    return [*pieces, edges[-1]], np.array(list(pieces.values()))


def _look_ahead(layers: Layers, edges: list[Fraction]) -> None:
    """Floats on a grid show at once the excess of pieces that fractions take seconds to reach."""
    a = np.linspace(float(edges[0]), float(edges[-1]), 2 * MAX_PIECES)[:, None]
    cut = np.zeros(len(a) - 1, dtype=bool)
    for W, b in takewhile(lambda layer: len(layer[1]) <= 16, layers[:-1][:64]):
        a = np.maximum(a @ W.T + b, 0)
        cut |= np.diff(a > 1e-9, axis=0).any(axis=1)
        if cut.sum() > MAX_PIECES:
            raise _too_many()


def _too_many() -> ValueError:
    return ValueError(
        f"network has more than {MAX_PIECES:,} pieces, or more than {MAX_WORK:,} for pieces × "
        "weights: the limits of an exact count. Take a shorter interval or a smaller network."
    )


def _signs(points: list[Fraction], lines: np.ndarray) -> np.ndarray:
    """The sign of each unit of piece i at points[i]."""
    p, q = np.array([point.as_integer_ratio() for point in points], dtype=object).T
    return np.sign(lines[:, 0] * p[:, None] + lines[:, 1] * q[:, None]).astype(int)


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
    layers = ExplicitNetwork(layers).layers
    as_count(max(len(b) for _, b in layers), "The width of network", 1, MAX_PIECES)
    as_count(max(W.size for W, _ in layers), "The number of weights in a layer", 0, MAX_WEIGHTS)
    return layers
