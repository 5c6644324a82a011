"""Two classes parted by a valley of low density along a sine curve."""

from functools import cached_property

import numpy as np
from scipy.spatial import KDTree
from scipy.stats import qmc

from lecturelib._settings import as_choice, as_number
from lecturelib.models._inputs import Array
from lecturelib.models._law import SpaceLaw
from lecturelib.models.eta import EtaModel

WIDTH = 0.15
VALLEYS = ("flat", "v", "none")


def sine_valley(frequency: float = 4, valley: str = "flat") -> EtaModel:
    """X in [−1, 1]², and Y = 1 exactly when X lies above the curve y = sin(frequency·x)/2.

    The Bayes risk is 0. Plot on [−1, 1]².

    Parameters
    ----------
    frequency : float
        Between 0 and 100.
    valley : {"flat", "v", "none"}
        How the density depends on the Euclidean distance r to the part of the curve in the
        square. ``"flat"``: a third as high for r ≤ 0.15 as elsewhere. ``"v"``: proportional to
        r/(r + 0.15), so zero on the curve and strictly increasing. ``"none"``: uniform.

    Examples
    --------
    >>> on_curve, far = sine_valley().density([[0, 0], [0, 0.9]])
    >>> round(float(far / on_curve), 9)
    3.0
    """
    as_choice(valley, "valley", VALLEYS)
    law = _Valley(as_number(frequency, "frequency", 0, 100), valley)
    return EtaModel(law, law.is_above)


class _Valley(SpaceLaw):
    """The uniform law on the square, thinned according to the distance to the curve."""

    dim = 2

    def __init__(self, frequency: float, valley: str) -> None:
        self.frequency, self.valley = frequency, valley
        x = np.linspace(-1, 1, 401 + 100 * int(frequency))
        self.vertices = KDTree(
            np.column_stack([x, self.curve(x)]), leafsize=32, compact_nodes=False
        )

    def curve(self, x: Array) -> Array:
        return np.sin(self.frequency * x) / 2

    def is_above(self, X: Array) -> Array:
        return (X[:, 1] > self.curve(X[:, 0])).astype(float)

    def distance(self, X: Array) -> Array:
        """From the nearest vertex, slide along the tangent to the foot of the perpendicular."""
        to_vertex, nearest = self.vertices.query(X)
        x, y = self.vertices.data[nearest].T
        slope = self.frequency * np.cos(self.frequency * x) / 2
        foot = np.clip(x + (X[:, 0] - x + slope * (X[:, 1] - y)) / (1 + slope**2), -1, 1)
        return np.minimum(to_vertex, np.hypot(X[:, 0] - foot, X[:, 1] - self.curve(foot)))

    def kept(self, X: Array) -> Array:
        """The probability that a uniform point survives the thinning."""
        if self.valley == "none":
            return np.ones(len(X))
        r = self.distance(X)
        return np.where(r <= WIDTH, 1 / 3, 1.0) if self.valley == "flat" else r / (r + WIDTH)

    @cached_property
    def kept_area(self) -> float:
        return 4 * float(self._from_cube(qmc.Sobol(2, rng=0).random_base2(18))[1].mean())

    def _log_density(self, X: Array) -> Array:
        with np.errstate(divide="ignore"):
            return np.log(self.kept(X) * (np.abs(X) <= 1).all(axis=1) / self.kept_area)

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        X = np.empty((0, 2))
        while len(X) < n:
            proposed = rng.uniform(-1, 1, (n - len(X) + 64, 2))
            X = np.concatenate([X, proposed[rng.random(len(proposed)) < self.kept(proposed)]])
        return X[:n]

    def _from_cube(self, U: Array) -> tuple[Array, Array]:
        X = 2 * U - 1
        return X, self.kept(X)
