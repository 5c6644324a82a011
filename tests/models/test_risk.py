"""η, the risk of a given rule, and expectations."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, ndtr
from scipy.stats import beta, cauchy, multivariate_normal, norm, poisson, uniform

from lecturelib import DensityModel, EtaModel, KNNClassifier, Mixture
from lecturelib.models import linear_eta, normals, xor

pytestmark = pytest.mark.filterwarnings("error")

PAIRS = {
    "normal": (norm(0, 1), norm(2, 3)),
    "far": (norm(800, 0.01), norm(800.02, 0.01)),
    "heavy": (cauchy(), stats.t(0.7, 2)),
    "poles": (beta(0.5, 0.5), beta(2, 0.5)),
    "bounded": (uniform(0, 2), stats.expon(1)),
    "disjoint": (uniform(0, 1), uniform(3, 1)),
    "discrete": (poisson(6), stats.nbinom(4, 0.3)),
}


def test_eta_is_bayes_formula():
    x = np.linspace(-3, 3, 13)
    model = DensityModel(norm(0, 1), cauchy(1, 2), 0.3)
    density = 0.7 * norm.pdf(x) + 0.3 * cauchy.pdf(x, 1, 2)
    np.testing.assert_allclose(model.density(x), density, rtol=1e-13)
    np.testing.assert_allclose(model.eta(x), 0.3 * cauchy.pdf(x, 1, 2) / density, rtol=1e-13)


@pytest.mark.parametrize("dim", [1, 3])
def test_eta_where_both_densities_underflow(dim):
    X = np.outer([60, -60], np.eye(dim)[0])
    np.testing.assert_allclose(normals(dim=dim).eta(X), [1, expit(-122)], rtol=1e-10)


def test_eta_of_mixtures_where_every_component_underflows():
    model = DensityModel(Mixture([norm(-1), norm(0)]), Mixture([norm(-5), norm(2)]))
    assert model.eta([60, -60]).tolist() == [1, 1]


def test_eta_of_laplace_laws_where_both_densities_underflow():
    model = DensityModel(stats.laplace(0, 2), stats.laplace(loc=2, scale=2))
    np.testing.assert_allclose(model.eta([-5000, 1, 5000]), expit([-1, 0, 1]), rtol=1e-10)


def test_eta_is_the_prior_where_there_is_no_mass():
    assert DensityModel(uniform(0, 1), uniform(2, 1), 0.3).eta([0.5, 1.5, 2.5]).tolist() == [
        0,
        0.3,
        1,
    ]
    assert DensityModel(poisson(2), poisson(5), 0.3).eta([-1, 0.5]).tolist() == [0.3, 0.3]


@pytest.mark.parametrize("p", [0, 1])
def test_eta_with_one_class(p):
    assert DensityModel(uniform(0, 1), uniform(2, 1), p).eta([0.5, 1.5, 2.5]).tolist() == [p] * 3


def test_a_tie_gives_class_0():
    assert normals().bayes_rule([0.999, 1, 1.001]).tolist() == [0, 0, 1]
    assert linear_eta().bayes_rule([0.5]).tolist() == [0]


@pytest.mark.parametrize("pair", PAIRS)
def test_the_risk_of_a_union_of_intervals(pair):
    f0, f1 = PAIRS[pair]
    model, rng = DensityModel(f0, f1, 0.4), np.random.default_rng(0)
    for _ in range(3):
        cuts = np.sort(np.r_[f0.ppf(rng.random(3)), f1.ppf(rng.random(3))])
        mass0, mass1 = (np.diff(f.cdf(cuts))[::2].sum() for f in (f0, f1))
        risk = 0.6 * mass0 + 0.4 * (1 - mass1)

        def g(X, cuts=cuts):
            return np.searchsorted(cuts, X[:, 0]) % 2

        assert model.risk(g, breakpoints=rng.permutation(cuts)) == pytest.approx(risk, abs=1e-9)
        assert model.risk(g) == pytest.approx(risk, abs=1e-3)


def test_a_strong_pole_at_1_costs_no_accuracy():
    f0, f1 = beta(0.5, 0.5), beta(2, 0.3)
    risk = DensityModel(f0, f1).risk(lambda X: X[:, 0] < 0.7, breakpoints=[0.7])
    assert risk == pytest.approx((f0.cdf(0.7) + f1.sf(0.7)) / 2, abs=1e-9)


def test_breakpoints_reveal_an_interval_that_the_grid_misses():
    a, b = 0.9, 0.9 + 1e-7
    risk = linear_eta().risk(lambda X: (X[:, 0] > a) & (X[:, 0] < b), breakpoints=[a, b, 1e300])
    assert risk == pytest.approx(0.5 - (b - a) * (a + b - 1), abs=1e-12)


def test_the_exact_risk_of_a_fitted_rule():
    model = linear_eta()
    X, y = model.sample(200, random_state=0)
    order = X[:, 0].argsort()
    cuts = np.r_[0, (X[order[:-1], 0] + X[order[1:], 0]) / 2, 1]
    ones = np.diff(cuts**2) / 2
    risk = np.where(y[order] == 1, np.diff(cuts) - ones, ones).sum()
    rule = KNNClassifier(k=1).fit(X, y)
    assert model.risk(rule, breakpoints=cuts) == pytest.approx(risk, abs=1e-9)
    assert model.risk(rule) == pytest.approx(risk, abs=1e-3)


@pytest.mark.parametrize("dim", [2, 5])
def test_the_risk_of_a_half_space(dim):
    model = normals(p=0.3, dim=dim)
    for w in np.random.default_rng(dim).normal(size=(3, dim)):
        length = np.linalg.norm(w)
        risk = 0.7 * ndtr(-0.5 / length) + 0.3 * ndtr((0.5 - 2 * w[0]) / length)
        assert model.risk(lambda X, w=w: X @ w > 0.5) == pytest.approx(risk, abs=1e-3)


@pytest.mark.parametrize(
    "model",
    [*(DensityModel(*pair, 0.4) for pair in PAIRS.values()), linear_eta(), xor(), normals(dim=4)],
)
def test_no_risk_is_below_the_bayes_risk(model):
    assert model.risk(model.bayes_rule) == model.bayes_risk()
    for shift in (1e-9, -1e-3, 0.1):
        for n_points in (1, 100, None):
            risk = model.risk(lambda X, s=shift: model.eta(X + s) > 0.5, n_points=n_points)
            assert risk >= model.bayes_risk()
    assert model.risk(lambda X: 0) == pytest.approx(model.p, abs=1e-3)
    assert model.risk(lambda X: 1) == pytest.approx(1 - model.p, abs=1e-3)


def test_risks_are_deterministic_and_survive_a_rule_that_changes_its_input():
    def g(X):
        X -= 0.5
        return X[:, 0] > X[:, 1]

    model = normals(dim=2)
    assert model.risk(g) == model.risk(g) == normals(dim=2).risk(g)


def test_the_bhattacharyya_bound():
    model = normals()
    bound = model.expect(lambda X: np.sqrt(model.eta(X) * (1 - model.eta(X))))
    assert bound == pytest.approx(0.303265329856317, rel=1e-9)


@pytest.mark.parametrize(
    ("mu", "fn", "value", "accuracy"),
    [
        (norm(3, 2), lambda X: X[:, 0] ** 2, 13, 1e-9),
        (norm(), lambda X: X[:, 0], 0, 1e-9),
        (norm(), lambda X: np.cos(X[:, 0]), np.exp(-0.5), 1e-9),
        (cauchy(), lambda X: 1 / (1 + X[:, 0] ** 2), 0.5, 1e-9),
        (beta(0.5, 0.5), lambda X: X[:, 0] ** 2, 3 / 8, 1e-9),
        (stats.gamma(0.1), lambda X: np.exp(-X[:, 0]), 2**-0.1, 1e-9),
        (uniform(), lambda X: np.log(X[:, 0]), -1, 1e-9),
        (poisson(4), lambda X: X[:, 0] ** 2, 20, 1e-9),
        (multivariate_normal([1, 2], [[1, 0.5], [0.5, 2]]), lambda X: X.prod(axis=1), 2.5, 3e-4),
    ],
)
def test_expectations(mu, fn, value, accuracy):
    assert EtaModel(mu, lambda X: 0.5).expect(fn) == pytest.approx(value, abs=accuracy)


def test_a_function_too_rough_to_integrate_is_reported():
    with pytest.warns(RuntimeWarning, match="too rough"):
        value = linear_eta().expect(lambda X: np.sin(1e9 * X[:, 0]) > 0)
    assert value == pytest.approx(0.5, abs=0.02)
