"""The named laws are what their docstrings say."""

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.special import ndtr

from lecturelib import models

pytestmark = pytest.mark.filterwarnings("error")


def midpoints(half_width, cells):
    """The centres of a square grid, and the area of one cell."""
    step = 2 * half_width / cells
    axis = -half_width + step * (np.arange(cells) + 0.5)
    return np.dstack(np.meshgrid(axis, axis)).reshape(-1, 2), step**2


def clouds(X, centres, spread):
    bumps = [np.exp(-((X - centre) ** 2).sum(axis=1) / (2 * spread**2)) for centre in centres]
    return np.mean(bumps, axis=0) / (2 * np.pi * spread**2)


def circle(radius, angles):
    return radius * np.c_[np.cos(angles), np.sin(angles)]


@pytest.mark.parametrize("dim", [1, 2, 50])
def test_normals(dim):
    model = models.normals(distance=3, dim=dim)
    assert model.dim == dim
    assert model.bayes_risk() == pytest.approx(ndtr(-1.5), rel=1e-9)


@pytest.mark.parametrize(("periods", "amplitude"), [(1, 0.5), (7, 0.1), (2, 0)])
def test_wave(periods, amplitude):
    risk = models.wave(periods, amplitude).bayes_risk()
    assert risk == pytest.approx(0.5 - 2 * amplitude / np.pi, rel=1e-9)


def test_a_checkerboard_on_a_box():
    def eta(X):
        return np.where(np.floor(3 * X).sum(axis=1) % 2 == 1, 0.8, 0.2)

    model = models.EtaModel(models.uniform_box([0, 0], [1, 1]), eta)
    assert model.bayes_risk() == pytest.approx(0.2, abs=1e-4)
    assert model.p == pytest.approx((5 * 0.2 + 4 * 0.8) / 9, abs=1e-4)


@pytest.mark.parametrize("spread", [0.3, 0.6, 2])
def test_xor_errs_when_exactly_one_coordinate_changes_sign(spread):
    model, flip = models.xor(spread), ndtr(-1 / spread)
    assert model.bayes_rule([[1, 1], [1, -1], [-1, 1], [-1, -1]]).tolist() == [0, 1, 1, 0]
    assert model.bayes_risk() == pytest.approx(2 * flip * (1 - flip), abs=1e-4)


ARC = circle(1.4, np.linspace(0, np.pi, 8)) - [0.7, 0.35]
OUTER, INNER = circle(2, np.arange(16) * np.pi / 8), circle(0.8, np.arange(6) * np.pi / 3)


@pytest.mark.parametrize(
    ("model", "centres", "spread"),
    [(models.moons(), (ARC, -ARC), 0.5), (models.rings(), (OUTER, INNER), 0.42)],
)
def test_clouds_against_a_fine_grid(model, centres, spread):
    X, area = midpoints(4, 300)
    f0, f1 = (clouds(X, class_centres, spread) for class_centres in centres)
    np.testing.assert_allclose(model.eta(X), f1 / (f0 + f1), rtol=1e-10)
    assert model.bayes_risk() == pytest.approx(np.minimum(f0, f1).sum() * area / 2, abs=1e-4)


@pytest.mark.parametrize(
    ("valley", "height"),
    [
        ("flat", lambda r: np.where(r <= 0.15, 1, 3)),
        ("v", lambda r: r / (r + 0.15)),
        ("none", np.ones_like),
    ],
)
def test_sine_valley_against_the_distance_to_a_fine_curve(valley, height):
    model, (X, area) = models.sine_valley(valley=valley), midpoints(1, 100)
    x = np.linspace(-1, 1, 8001)
    heights = height(KDTree(np.c_[x, np.sin(4 * x) / 2]).query(X)[0])
    assert abs(model.density(X) * area - heights / heights.sum()).sum() < 2e-3
    assert model.density([[0, 1.1]]) == 0
    np.testing.assert_array_equal(model.eta(X), X[:, 1] > np.sin(4 * X[:, 0]) / 2)
    assert model.bayes_risk() == 0
