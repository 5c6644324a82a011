"""Many classes and unequal costs, against closed forms and quadrature."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import ndtr
from scipy.stats import multivariate_normal, norm, poisson, uniform

from lecturelib import KNNClassifier, theory
from lecturelib.models import DensityModel, EtaModel, ManyClassModel, normals

pytestmark = pytest.mark.filterwarnings("error")

THREE = [norm(-2), norm(0), norm(2)]
MISS = [[0, 1], [5, 0]]
PRIORS, COST = np.array([0.2, 0.5, 0.3]), np.array([[0.5, 2, 7], [1, 0, 3], [9, 1.5, 0.25]])


def plane(*means):
    return [multivariate_normal([mean, 0]) for mean in means]


def test_three_equally_likely_normals():
    model = ManyClassModel(THREE)
    assert model.bayes_risk() == pytest.approx(4 / 3 * ndtr(-1), rel=1e-12)
    assert model.bayes_rule([-1.001, -1, 0, 1, 1.001]).tolist() == [0, 0, 1, 1, 2]
    densities = np.array([law.pdf(0.3) for law in THREE])
    np.testing.assert_allclose(
        model.eta([0.3, 99]), [densities / densities.sum(), [0, 0, 1]], 1e-12, 1e-80
    )
    assert (model.n_classes, model.cost.tolist()) == (3, (1 - np.eye(3)).tolist())
    in_plane = ManyClassModel(plane(-2, 0, 2)).bayes_risk()
    assert in_plane == pytest.approx(4 / 3 * ndtr(-1), abs=1e-4)


@pytest.mark.parametrize(
    "make",
    [
        lambda cost: DensityModel(norm(), norm(2), cost=cost),
        lambda cost: DensityModel(*plane(0, 2), cost=cost),
        lambda cost: ManyClassModel([norm(), norm(2)], cost=cost),
        lambda cost: EtaModel(normals()._mu, normals().eta, cost=cost),
    ],
)
def test_a_miss_that_costs_five(make):
    assert make(MISS).bayes_risk() == pytest.approx(0.3001915740, abs=1e-10)
    assert make(np.fliplr(MISS)).bayes_risk() == pytest.approx(0.3001915740, abs=1e-10)
    assert make(np.add(MISS, [[2], [4]])).bayes_risk() == pytest.approx(3.3001915740, abs=1e-9)
    assert make([[1, 2], [0, 3]]).bayes_risk() == pytest.approx(0.5, abs=1e-9)
    model, cut = make(MISS), 1 - np.log(5) / 2
    X = np.outer([cut - 1e-9, cut + 1e-9], np.eye(model.dim)[0])
    assert model.bayes_rule(X).tolist() == [0, 1]
    assert model.risk(lambda X: X[:, 0] > 1) == pytest.approx(3 * ndtr(-1), abs=1e-3)


def test_any_priors_and_costs():
    model, cuts = ManyClassModel(THREE, PRIORS, cost=COST), [-0.7, 1.9]
    x, step = np.linspace(-12, 12, 400_001, retstep=True)
    prices = COST.T @ (PRIORS[:, None] * [law.pdf(x) for law in THREE])
    assert model.bayes_risk() == pytest.approx(prices.min(axis=0).sum() * step, abs=1e-9)
    np.testing.assert_array_equal(model.bayes_rule(x), prices.argmin(axis=0))

    def g(X):
        return np.searchsorted(cuts, X[:, 0])

    confusion = np.diff([law.cdf([-np.inf, *cuts, np.inf]) for law in THREE])
    risk = PRIORS @ (confusion * COST).sum(axis=1)
    assert model.risk(g, breakpoints=cuts) == pytest.approx(risk, abs=1e-9)
    assert model.risk(g) == pytest.approx(risk, abs=1e-4)
    X, y = model.sample(100_000, random_state=0)
    assert COST[y, g(X)].mean() == pytest.approx(risk, abs=0.01)
    np.testing.assert_allclose(np.bincount(y) / len(y), PRIORS, atol=0.005)


def test_discrete_classes():
    laws = [poisson(1), poisson(4), stats.geom(0.1)]
    prices = COST.T @ (PRIORS[:, None] * [law.pmf(np.arange(999)) for law in laws])
    model = ManyClassModel(laws, PRIORS, cost=COST)
    assert model.bayes_risk() == pytest.approx(prices.min(axis=0).sum(), rel=1e-12)
    assert model.risk(lambda X: 2) == pytest.approx(PRIORS @ COST[:, 2], rel=1e-12)


def test_a_class_that_wins_only_on_a_sliver():
    middle = np.exp(-2) * (1 + 1e-4)
    priors = np.array([1, middle, 1]) / (2 + middle)
    cut = np.log1p(1e-4) / 2
    risk = 2 * priors[0] * ndtr(cut - 2) + 2 * priors[1] * ndtr(-cut)
    model = ManyClassModel([norm(-1.7), norm(0.3), norm(2.3)], priors)
    assert model.bayes_risk() == pytest.approx(risk, rel=1e-12)


def test_ties_go_to_the_first_class_despite_rounding():
    for k in range(2, 30):
        model = EtaModel(uniform(), lambda X: X[:, 0], cost=[[0, 1], [k, 0]])
        assert model.bayes_rule([1 / (k + 1)]) == 0
    laws = [uniform(0, width) for width in (1, 3, 7)]
    assert ManyClassModel(laws, np.array([1, 3, 7]) / 11).bayes_rule([0.5, 2, 5]).tolist() == [
        0,
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ManyClassModel([norm()]), "list of 2 to"),
        (lambda: ManyClassModel(norm()), "list of 2 to"),
        (lambda: ManyClassModel([norm(), norm(), poisson(1)]), r"laws\[2\] is discrete"),
        (lambda: ManyClassModel(THREE, [0.5, 0.5]), "priors must be 3"),
        (lambda: ManyClassModel(THREE, [1, 1, 1]), "sum to 1"),
        (lambda: ManyClassModel(THREE, [1, 1, -1]), "nonnegative"),
        (lambda: ManyClassModel(THREE, cost=MISS), "cost must be a 3 × 3"),
        (lambda: DensityModel(norm(), norm(), cost=[[0, -1], [1, 0]]), "nonnegative"),
        (lambda: DensityModel(norm(), norm(), cost=[[0, np.inf], [1, 0]]), "cost contains NaN"),
        (lambda: EtaModel(norm(), np.cos, cost=[[0, 1], [1]]), "cost must be an array"),
        (lambda: ManyClassModel(THREE).risk(lambda X: 3), "labels 0 to 2, got 3"),
    ],
)
def test_bad_laws_priors_and_costs(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    "quantity",
    [
        lambda model: theory.knn_limit_risk(model, 3),
        lambda model: theory.plug_in_bounds(model, lambda X: 0.4),
        lambda model: theory.threshold_risks(model, 0.3),
        lambda model: theory.threshold_deviation(model, [0, 1], [0, 1]),
    ],
)
def test_results_on_two_classes_and_equal_costs_refuse_the_rest(quantity):
    assert quantity(ManyClassModel([norm(), norm(2)])) == quantity(normals())
    with pytest.raises(ValueError, match="two classes only"):
        quantity(ManyClassModel(THREE))
    with pytest.raises(ValueError, match="equal costs only"):
        quantity(DensityModel(norm(), norm(2), cost=MISS))


def test_stones_conditions_ignore_the_labels_and_his_terms_need_two():
    model, rule = ManyClassModel(THREE), KNNClassifier(k=4)
    assert theory.stone_conditions(model, rule, 30, a=1, repeats=2).max_weight == 0.25
    with pytest.raises(ValueError, match="two classes only"):
        theory.stone_terms(model, rule, 30)


@pytest.mark.parametrize("laws", [[norm(), norm(2)], plane(0, 2)])
@pytest.mark.parametrize("n_points", [500, None])
def test_the_measured_accuracy_of_risk_covers_its_errors(laws, n_points):
    model = DensityModel(*laws)
    errors = [
        model.risk(lambda X, t=t: X[:, 0] > t, n_points=n_points) - (ndtr(-t) + ndtr(t - 2)) / 2
        for t in np.linspace(-1, 3, 23)
    ]
    accuracy = model._risk_accuracy(n_points)
    assert np.abs(errors).max() < accuracy < 100 * np.abs(errors).max()
    dearer = DensityModel(*laws, cost=[[0, 8], [8, 0]])
    assert dearer._risk_accuracy(n_points) == pytest.approx(8 * accuracy)


def test_the_risk_under_a_discrete_law_is_exact():
    assert 0 < DensityModel(poisson(2), poisson(5))._risk_accuracy() < 1e-14
