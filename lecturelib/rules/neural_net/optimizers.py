"""Three directions D for the step θ ← θ − γD, each made from the gradients G seen so far."""

import numpy as np


class SGD:
    """The gradient itself."""

    def direction(self, G: np.ndarray) -> np.ndarray:
        return G


class Momentum:
    """A fading sum: gradients that agree add up, and gradients that zigzag cancel."""

    v = np.zeros(1)

    def direction(self, G: np.ndarray) -> np.ndarray:
        self.v = 0.9 * self.v + G
        return self.v


class Adam:
    """A fading mean of G over the root of one of G², so each weight has its own step size."""

    t, m, v = 0, np.zeros(1), np.zeros(1)

    def direction(self, G: np.ndarray) -> np.ndarray:
        self.t += 1
        self.m = 0.9 * self.m + 0.1 * G
        self.v = 0.999 * self.v + 0.001 * G**2
        mean, mean_square = self.m / (1 - 0.9**self.t), self.v / (1 - 0.999**self.t)
        return mean / (np.sqrt(mean_square) + 1e-8)


OPTIMIZERS: dict[str, type[SGD | Momentum | Adam]] = {
    "sgd": SGD,
    "momentum": Momentum,
    "adam": Adam,
}
