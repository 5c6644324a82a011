"""Networks on the line whose weights are written down, not learned."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._settings import as_choice, as_count
from lecturelib.models._inputs import evaluate

Layers = list[tuple[np.ndarray, np.ndarray]]
MAX_UNITS, MAX_FOLDS = 10**7, 10**4
MAX_ACTIVATIONS = 10**8  # held at once
UNITS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "relu": lambda z: np.maximum(z, 0),
    "step": lambda z: (z > 0).astype(float),
}


@dataclass(frozen=True, eq=False)
class ExplicitNetwork:
    """A function of one variable: hidden layers a ← σ(Wa + b), then an affine output.

    Parameters
    ----------
    layers : list of (W, b)
        W has a row for each unit. The last pair is the output.
    activation : {"relu", "step"}
        σ(z) is max(z, 0) or 1{z > 0}.

    Examples
    --------
    >>> absolute = ExplicitNetwork([([[1], [-1]], [0, 0]), ([[1, 1]], [0])])
    >>> absolute([-2, 3]), absolute.sizes
    (array([2., 3.]), [1, 2, 1])
    """

    layers: Layers
    activation: str = "relu"

    def __post_init__(self) -> None:
        as_choice(self.activation, "activation", UNITS)
        layers = [(np.array(W, dtype=float), np.array(b, dtype=float)) for W, b in self.layers]
        object.__setattr__(self, "layers", layers)
        shapes = [(W.shape, b.shape) for W, b in layers]
        chained = [((m, before), (m,)) for before, m in pairwise(self.sizes)]
        if not layers or shapes != chained or self.sizes[-1] != 1:
            raise ValueError(
                "layers must lead from one input to one output, each W of shape (units, inputs) "
                f"and each b of shape (units,); got shapes {shapes}."
            )
        if not all(np.isfinite(array).all() for layer in layers for array in layer):
            raise ValueError("layers must hold finite numbers; got NaN or infinity.")

    @property
    def sizes(self) -> list[int]:
        """The number of units in each layer, from the input to the output."""
        return [1, *(b.size for _, b in self.layers)]

    def __call__(self, x: ArrayLike) -> np.ndarray:
        """The output at the points x, of shape (n,) or (n, 1), as an array of shape (n,)."""
        points, (W, b) = _as_column(x), self.layers[-1]
        size = max(1, 2**20 // sum(self.sizes))
        batches = np.split(points, range(size, len(points), size))
        return np.concatenate([[a, *self.hidden_activations(a)][-1] @ W[0] + b for a in batches])

    def hidden_activations(self, x: ArrayLike) -> list[np.ndarray]:
        """The outputs of the hidden layers, each of shape (n, width): 10⁸ numbers at most."""
        a = [_as_column(x)]
        as_count(len(a[0]), "The length of x", 0, MAX_ACTIVATIONS // sum(self.sizes))
        for W, b in self.layers[:-1]:
            a.append(UNITS[self.activation](a[-1] @ W.T + b))
        return a[1:]


def _as_column(x: ArrayLike) -> np.ndarray:
    points = np.asarray(x, dtype=float)
    if points.shape[1:] not in [(), (1,)]:
        raise ValueError(f"x must have shape (n,) or (n, 1); got {points.shape}.")
    return points.reshape(-1, 1)


def approximating_network(
    f: Callable[[np.ndarray], ArrayLike],
    k: int,
    *,
    interval: tuple[float, float] = (0, 1),
    activation: str = "relu",
) -> ExplicitNetwork:
    """A network with one hidden layer that follows f on k equal cells of the interval, of width h.

    With "relu", k units join the values of f at the ends of the cells by straight lines: each adds
    a change of slope. The error is at most h²·max abs(f″)/8. With "step", the network is f at the
    middle of each cell, and k − 1 units add the jumps between cells. The error is at most Kh/2 if f
    is K-Lipschitz. Rounding adds about 1e-14 of the size of f, and k is at most 10⁷. Like every
    callback, f receives an array of shape (n, 1).

    >>> W, b = approximating_network(np.square, 4).layers[-1]
    >>> W
    array([[0.25, 0.5 , 0.5 , 0.5 ]])
    """
    k = as_count(k, "k", 1, MAX_UNITS)
    knots = np.linspace(*check_interval(interval), k + 1)
    if as_choice(activation, "activation", UNITS) == "step":
        values = evaluate(f, (knots[:-1, None] + knots[1:, None]) / 2, "f")
        thresholds, weights = knots[1:-1], np.diff(values)
    else:
        values = evaluate(f, knots[:, None], "f")
        thresholds, weights = knots[:-1], _changes_of_slope(knots, values)
    hidden = (np.ones((len(thresholds), 1)), 0 - thresholds)
    return ExplicitNetwork([hidden, (weights[None, :], values[:1])], activation)


def tent_network(k: int) -> ExplicitNetwork:
    """The k-fold iterate of T(x) = 2·relu(x) − 4·relu(x − 1/2), as k hidden layers of two units.

    It has 2ᵏ affine pieces on [0, 1], and its value at i/2ᵏ is i mod 2. k is at most 10,000.

    >>> tent_network(2)([0, 0.25, 0.5, 0.75, 1])
    array([0., 1., 0., 1., 0.])
    """
    k = as_count(k, "k", 1, MAX_FOLDS)
    tent, biases = np.array([[2.0, -4.0]]), np.array([0.0, -0.5])
    folds = [(np.vstack([tent, tent]), biases)] * (k - 1)
    return ExplicitNetwork([(np.ones((2, 1)), biases), *folds, (tent, np.zeros(1))])


def _changes_of_slope(knots: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Knots inside a stretch that is straight up to rounding get no change, and so no kink."""
    slopes = np.diff(values) / np.diff(knots)
    size = np.abs(values).max() + np.abs(slopes).max() * np.abs(knots).max()
    rounding = 4 * np.finfo(float).eps * size
    kept = np.r_[True, np.abs(np.diff(slopes)) > rounding / (knots[1] - knots[0]), True]
    # Many changes, each as small as rounding, can add up to a real bend.
    stretch = np.cumsum(kept)
    bent = np.abs(np.interp(knots, knots[kept], values[kept]) - values) > rounding
    kept |= np.isin(stretch, stretch[bent])
    changes = np.zeros(len(slopes))
    changes[kept[:-1]] = np.diff(np.diff(values[kept]) / np.diff(knots[kept]), prepend=0)
    return changes


def check_interval(interval: tuple[float, float]) -> tuple[float, float]:
    if np.shape(interval) != (2,) or not -math.inf < interval[0] < interval[1] < math.inf:
        raise ValueError(f"interval must be a pair (a, b), finite and with a < b; got {interval}.")
    return float(interval[0]), float(interval[1])
