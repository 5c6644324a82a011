"""Poles that several classes share.

Beside a pole away from 0 a single float can hold a hundredth of the mass, and a ratio of densities
at that float says little about who is there. Within 10⁸ floats of it we compare masses of cells.
"""

import numpy as np

from lecturelib.models import _line
from lecturelib.models._inputs import Array
from lecturelib.models._law import Law

CUTS = 8 * np.unique(np.geomspace(1, 2**23, 400).round())  # in floats from the pole
SMALLEST = 1e-300  # stands for one float beside 0, with room for a scale to divide it
PROBES = np.array([2.0**-40, 2.0**-20, 8, 128])


def shared_poles(mu: Law, classes: list[Law]) -> list[tuple[Array, Array]]:
    """For each pole, the ends of the cells [a, b) round it, and each class's log-mass in them."""
    gaps = {
        x: np.spacing(np.abs(part._landmarks).max())
        for _, part in mu._parts
        for x in part._landmarks
    }
    places, gap = np.array([*gaps.items(), (0, SMALLEST)]).T
    x = places + gap * np.multiply.outer(PROBES, [[-1], [1]])
    logs = np.array([law._log_density(x.reshape(-1, 1)).reshape(x.shape) for law in classes])
    nearest, near, close, far = logs.swapaxes(0, 1)
    # At 0 the floats are dense enough: the density is still seen to grow, until they end.
    resolved = (near < nearest) & (nearest < np.inf) & (gap != SMALLEST)
    heavy = (close > far + 0.4) & (close + np.log(gap) > np.log(1e-11)) & ~resolved
    zones = []
    for i in np.flatnonzero((heavy.sum(axis=0) > 1).any(axis=0)):
        # The pole itself goes with the side that has the mass.
        opens_right = close[:, 1, i].max() > close[:, 0, i].max()
        middle = places[i] if opens_right else np.nextafter(places[i], np.inf)
        cuts = np.r_[places[i] - gap[i] * CUTS[::-1], middle, places[i] + gap[i] * CUTS]
        with np.errstate(divide="ignore"):
            zones.append((cuts, np.log([_line.masses(law, cuts) for law in classes])))
    return zones


def hidden_gain(log_masses: Array, stakes: Array) -> float:
    """What a rule would save if it could cut the cells round a pole, finer even than floats.

    The mass of each class within t of the pole is taken to follow its own power of t.
    """
    coarse = np.r_[np.log(CUTS[-1] / CUTS[::-1]), np.inf]  # in e-folds towards the pole
    fine = np.union1d(coarse, np.geomspace(0.01, 1e5, 5000))
    gain, (left, right) = 0.0, np.hsplit(np.exp(log_masses), 2)
    for side in (left[:, ::-1], right):
        within, half = side.cumsum(axis=1) + SMALLEST, len(CUTS) // 2
        powers = np.log(within[:, -1] / within[:, half]) / np.log(CUTS[-1] / CUTS[half]) + SMALLEST
        for sign, depths in [(1, coarse), (-1, fine)]:
            masses = -np.diff(within[:, -1:] * np.exp(-np.outer(powers, depths)))
            gain += sign * (stakes.T @ masses).min(axis=0).sum()
    return gain
