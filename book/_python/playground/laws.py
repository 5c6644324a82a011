"""The laws of (X, Y): those of `lecturelib.models` without scipy, and any made of round clouds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

Array = np.ndarray
Cloud = Sequence[float]  # x₁, x₂, standard deviation, class


class Law(ABC):
    """A law in the plane, whose label is then flipped with probability `noise`."""

    clouds: Sequence[Cloud] = ()
    seeds: Sequence[Sequence[float]]  # a good seed of each class: x₁, x₂, class

    def __init__(self, noise: float) -> None:
        self.noise = noise

    @abstractmethod
    def density(self, X: Array) -> Array:
        """The density of X, up to a factor."""

    @abstractmethod
    def lead(self, X: Array) -> Array:
        """A smooth function that is positive where class 1 is the likelier."""

    @abstractmethod
    def clean_eta(self, X: Array) -> Array:
        """η before the noise."""

    @abstractmethod
    def draw(self, n: int, random: np.random.RandomState) -> tuple[Array, Array]:
        """A sample before the noise. A larger one begins with the same points."""

    @abstractmethod
    def spacing(self, axis: int) -> tuple[Array, Array]:
        """Places that span the law along an axis, and how densely nodes should lie at each."""

    def eta(self, X: Array) -> Array:
        return self.noise + (1 - 2 * self.noise) * self.clean_eta(X)

    def sample(self, n: int, seed: int) -> tuple[Array, Array]:
        # numpy promises never to change RandomState's numbers, and links depend on them.
        X, y = self.draw(n, np.random.RandomState([seed, 0]))
        flipped = np.random.RandomState([seed, 1]).random_sample(n) < self.noise
        return X, (y != flipped).astype(int)

    def spread_out(self, U: Array) -> tuple[Array, Array]:
        """Carry even points of the unit square over the whole law, each with its mass under μ."""
        X, mass = np.empty_like(U), np.ones(len(U))
        for axis in (0, 1):
            places, closeness = self.spacing(axis)
            share = np.r_[0, np.cumsum(closeness[:-1] + closeness[1:])]
            X[:, axis] = np.interp(U[:, axis], share / share[-1], places)
            mass /= np.interp(X[:, axis], places, closeness)
        return X, mass * self.density(X)

    @cached_property
    def bayes_risk(self) -> float:
        """L* = E min(η, 1 − η), on a grid of its own."""
        X, mass = self.spread_out(grid((0, 0, 1), 96))
        eta = self.eta(X)
        return float(np.average(np.minimum(eta, 1 - eta), weights=mass))

    def nodes(self, count: int) -> tuple[Array, Array]:
        """Points for `risk`, with the masses of (x, 0) and of (x, 1) in two rows."""
        X, mass = self.spread_out(lattice(count))
        eta = self.eta(X)
        return X, np.array([1 - eta, eta]) * mass / mass.sum()


def risk(labels: Array, masses: Array) -> float:
    """P(g(X) = 1, Y = 0) + P(g(X) = 0, Y = 1). Neither L* nor the Bayes rule comes into it."""
    return float(masses[0] @ labels + masses[1] @ (1 - labels))


class Clouds(Law):
    """Two equally likely classes, each an even mixture of round normal clouds."""

    def __init__(self, clouds: Sequence[Cloud], noise: float) -> None:
        super().__init__(noise)
        self.clouds = clouds
        table = np.array(clouds, dtype=float)
        self.classes = [table[table[:, 3] == label, :3] for label in (0, 1)]
        self.seeds = [
            [*rows[len(rows) // 2, :2].round(3).tolist(), label]
            for label, rows in enumerate(self.classes)
        ]

    def log_density(self, X: Array, label: int) -> Array:
        a, b, spread = self.classes[label].T[:, :, None]
        logs = -((X[:, 0] - a) ** 2 + (X[:, 1] - b) ** 2) / (2 * spread**2) - 2 * np.log(spread)
        largest = logs.max(axis=0)
        return largest + np.log(np.exp(logs - largest).mean(axis=0))

    def density(self, X: Array) -> Array:
        return np.exp(self.log_density(X, 0)) + np.exp(self.log_density(X, 1))

    def lead(self, X: Array) -> Array:
        return self.log_density(X, 1) - self.log_density(X, 0)

    def clean_eta(self, X: Array) -> Array:
        return (1 + np.tanh(self.lead(X) / 2)) / 2

    def draw(self, n: int, random: np.random.RandomState) -> tuple[Array, Array]:
        # Each point has its own four numbers, so it follows its cloud when that is moved.
        coin, choice, length, angle = random.random_sample((n, 4)).T
        y = coin < 1 / 2
        of_0, of_1 = (rows[(choice * len(rows)).astype(int)] for rows in self.classes)
        chosen = np.where(y[:, None], of_1, of_0)
        radius = chosen[:, 2] * np.sqrt(-2 * np.log1p(-length))
        return chosen[:, :2] + radius[:, None] * on_circle(2 * np.pi * angle), y

    def spacing(self, axis: int) -> tuple[Array, Array]:
        centre, spread = np.vstack(self.classes)[:, [axis, 2]].T[:, :, None]
        places = np.linspace((centre - 6 * spread).min(), (centre + 6 * spread).max(), 2000)
        # Each cloud attracts as many nodes as another, over a little more than its own width.
        return places, (np.exp(-(((places - centre) / spread) ** 2) / 3) / spread).sum(axis=0)


class Valley(Law):
    """Class 1 lies above a sine curve, near which the square's density drops to a third."""

    seeds = ((0.4, -0.5, 0), (-0.4, 0.5, 1))

    def density(self, X: Array) -> Array:
        along = np.linspace(-1, 1, 401)
        square, (x1, x2) = np.full(len(X), np.inf), X.T.copy()
        for a, b in zip(along, np.sin(4 * along) / 2, strict=True):
            np.minimum(square, (x1 - a) ** 2 + (x2 - b) ** 2, out=square)
        return np.where(square <= 0.15**2, 1 / 3, 1) * (abs(X) <= 1).all(axis=1)

    def lead(self, X: Array) -> Array:
        return X[:, 1] - np.sin(4 * X[:, 0]) / 2

    def clean_eta(self, X: Array) -> Array:
        return 1.0 * (self.lead(X) > 0)

    def draw(self, n: int, random: np.random.RandomState) -> tuple[Array, Array]:
        U = random.random_sample((2 * n + 100, 3))  # four in five are kept
        X = 2 * U[:, :2] - 1
        X = X[U[:, 2] < self.density(X)][:n]
        return X, self.lead(X) > 0

    def spacing(self, axis: int) -> tuple[Array, Array]:
        return np.array([-1.0, 1.0]), np.ones(2)


def grid(window: Sequence[float], side: int) -> Array:
    """The centres of side² cells, row by row from the bottom, in a square (left, bottom, width)."""
    left, bottom, width = window
    steps = width * (np.arange(side) + 0.5) / side
    return np.column_stack([np.tile(left + steps, side), np.repeat(bottom + steps, side)])


def lattice(count: int) -> Array:
    """Even points of the unit square. Unlike a grid's, no two are in line with an axis."""
    i = np.arange(count) + 0.5
    return np.column_stack([i / count, i * (np.sqrt(5) - 1) / 2 % 1])


def on_circle(angles: Array) -> Array:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def two_classes(centres0: Array, centres1: Array, spread: float) -> list[Cloud]:
    classes = enumerate([centres0.tolist(), centres1.tolist()])
    return [[*centre, spread, label] for label, centres in classes for centre in centres]


ARC = 1.4 * on_circle(np.linspace(0, np.pi, 8)) - [0.7, 0.35]
CLOUDS: dict[str, list[Cloud]] = {
    "moons": two_classes(ARC, -ARC, 0.5),
    "xor": two_classes(np.array([[1, 1], [-1, -1]]), np.array([[1, -1], [-1, 1]]), 0.6),
    "rings": two_classes(
        2.0 * on_circle(2 * np.pi * np.arange(16) / 16),
        0.8 * on_circle(2 * np.pi * np.arange(6) / 6),
        0.42,
    ),
    "normals": [[0, 0, 1, 0], [2, 0, 1, 1]],
    "custom": [[-1.3, 1, 0.7, 0], [-0.6, -1.3, 0.5, 0], [0.3, 0.3, 0.4, 1], [1.4, -0.6, 0.8, 1]],
}


def make_law(name: str, clouds: Sequence[Cloud] | None = None, noise: float = 0) -> Law:
    """The law of that name, with these clouds in place of its own."""
    return Valley(noise) if name == "valley" else Clouds(clouds or CLOUDS[name], noise)


def window_of(name: str) -> tuple[float, float, float]:
    """The square that the picture shows: left, bottom, width."""
    return {"valley": (-1, -1, 2), "normals": (-2.5, -3.5, 7)}.get(name, (-3, -3, 6))
