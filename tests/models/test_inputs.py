"""What a model accepts, and how it refuses the rest."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.stats import multivariate_normal, norm, poisson, uniform
from sklearn.exceptions import NotFittedError

from lecturelib import DensityModel, EtaModel, KNNClassifier, Mixture, models

LINE, PLANE = models.normals(), models.normals(dim=2)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: DensityModel(norm(), norm(), 1.2), r"p must .*\[0, 1\]; got 1.2"),
        (lambda: DensityModel(norm(), norm(), np.nan), "p must"),
        (lambda: DensityModel(norm(), norm(), "0.5"), "p must"),
        (lambda: DensityModel(norm(), multivariate_normal([0, 0])), "f0 has dimension 1 and f1"),
        (lambda: DensityModel(norm(), poisson(1)), "discrete and the other continuous"),
        (lambda: DensityModel(norm(), norm(0, -1)), "f1 has invalid parameters"),
        (lambda: DensityModel(norm(np.nan), norm()), "f0 has invalid parameters"),
        (lambda: DensityModel(poisson(-1), poisson(1)), "f0 has invalid parameters"),
        (lambda: DensityModel(norm(), stats.Normal(mu=0, sigma=-1)), "f1 has invalid parameters"),
        (lambda: DensityModel(norm([0, 1]), norm()), "f0 has arrays as parameters"),
        (lambda: Mixture([multivariate_normal([0, 0], [1, 0], True)]), "singular covariance"),
        (lambda: EtaModel(uniform(), lambda X: 2 * X[:, 0]), r"eta must .* in \[0, 1\]"),
        (lambda: EtaModel(uniform(), lambda X: -X[:, 0]), r"eta must .* in \[0, 1\]"),
        (lambda: EtaModel(uniform(), lambda X: 1.001 * X[:, 0]).bayes_risk(), "eta must"),
        (lambda: EtaModel(uniform(), lambda X: np.nan * X), "eta contains NaN"),
        (lambda: EtaModel(uniform(), lambda X: X[0]), "one number for each row"),
        (lambda: Mixture([]), "at least one law"),
        (lambda: Mixture(norm()), "list of at least one law"),
        (lambda: Mixture([norm(), poisson(1)]), r"components\[1\] is discrete"),
        (lambda: Mixture([norm(), norm()], [1]), "weights must be 2"),
        (lambda: Mixture([norm(), norm()], [1, 1]), "sum to 1"),
        (lambda: Mixture([norm(), norm()], [2, -1]), "nonnegative"),
        (lambda: models.uniform_box([0, 1], [1, 1]), "low must be below high"),
        (lambda: models.uniform_box([0, 0], [1, 1, 1]), "one dimension"),
        (lambda: models.normals(dim=0), "dim must"),
        (lambda: models.wave(amplitude=0.6), "amplitude must"),
        (lambda: models.xor(spread=0), "spread must"),
        (lambda: models.sine_valley(valley="deep"), "'flat', 'v', 'none'"),
        (lambda: LINE.sample(-1), "n must"),
        (lambda: LINE.sample(2.5), "n must"),
        (lambda: LINE.risk(LINE.eta), "labels 0 and 1"),
        (lambda: LINE.risk(lambda X: np.where(X > 0, 1, -1)), "labels 0 and 1, got -1"),
        (lambda: PLANE.risk(lambda X: X > 0), "one number for each row"),
        (lambda: LINE.risk(LINE.bayes_rule, n_points=0), "n_points must"),
        (lambda: LINE.risk(LINE.bayes_rule, n_points=10**9), "at most 16,777,216"),
        (lambda: LINE.risk(LINE.bayes_rule, breakpoints=[np.nan]), "breakpoints contains NaN"),
        (lambda: PLANE.risk(PLANE.bayes_rule, breakpoints=[0]), "models on the line"),
        (lambda: DensityModel(stats.geom(1e-9), poisson(1)).bayes_risk(), "1,048,576 steps"),
    ],
)
def test_bad_values(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("family", [norm, stats.gamma, poisson, multivariate_normal, stats.Normal])
def test_an_unfrozen_law(family):
    with pytest.raises(TypeError, match=r"f1 is a family of laws.*Freeze it"):
        DensityModel(norm(), family)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: DensityModel(norm.pdf, norm()), "f0 must be a scipy.stats law"),
        (lambda: EtaModel(stats.dirichlet([1, 1]), np.sum), "mu must be a scipy.stats law"),
        (lambda: EtaModel(uniform(), 0.5), "eta must be a function"),
        (lambda: LINE.risk([0, 1]), "g must be a fitted rule or a function"),
        (lambda: LINE.expect(1), "fn must be a function"),
    ],
)
def test_wrong_kinds_of_object(make, message):
    with pytest.raises(TypeError, match=message):
        make()


def test_the_risk_of_an_unfitted_rule():
    with pytest.raises(NotFittedError):
        LINE.risk(KNNClassifier())


@pytest.mark.parametrize("method", ["eta", "bayes_rule", "density"])
@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[0, np.nan]], "NaN or infinity"),
        ([[0, np.inf]], "NaN or infinity"),
        (np.empty((0, 2)), "no rows"),
        ([[0, 1, 2]], r"shape \(n, 2\)"),
        ([0, 1], r"shape \(n, 2\)"),
        ([[0, 1], [2]], "array of numbers"),
        ([[0, 1j]], "complex"),
        (pd.DataFrame({"age": [1], "height": ["3,5"]}), "'height'.*decimal"),
    ],
)
def test_bad_points(method, X, message):
    with pytest.raises(ValueError, match=message):
        getattr(PLANE, method)(X)


@pytest.mark.parametrize(
    "convert",
    [np.ndarray.tolist, pd.DataFrame, np.int64, np.float32, np.uint8, np.asfortranarray],
)
def test_every_form_of_points_gives_the_result_of_float64(convert):
    X = np.array([[0.0, 200], [1, 3], [2, 255]])
    np.testing.assert_array_equal(PLANE.eta(convert(X)), PLANE.eta(X))


def test_points_on_the_line_may_be_a_column_a_list_or_a_number():
    assert LINE.eta([[1]]).tolist() == LINE.eta([1]).tolist() == LINE.eta(1).tolist() == [0.5]


def test_eta_gets_a_column_and_cannot_change_the_readers_points():
    def eta(X):
        X /= 2
        return X[:, 0]

    x = np.array([0.2, 0.8])
    assert EtaModel(uniform(), eta).eta(x).tolist() == [0.1, 0.4]
    assert x.tolist() == [0.2, 0.8]


@pytest.mark.parametrize("total", [np.linalg.norm, np.sum, np.max, np.mean])
def test_a_forgotten_axis_is_not_taken_for_a_constant(total):
    with pytest.raises(ValueError, match="needs axis=1"):
        PLANE.expect(total)


def test_numbers_in_a_column_of_objects_are_numbers():
    table = pd.DataFrame({"x": [1.0, 60.0]}, dtype=object)
    assert LINE.eta(table).tolist() == [0.5, 1]


def test_true_is_not_a_probability():
    with pytest.raises(ValueError, match="p must be a finite number"):
        models.normals(p=True)
