import math

import numpy as np
import pytest
from scipy import sparse, stats

import lecturelib as ll
from lecturelib.theory import _trials
from lecturelib.theory.stone import cone_bound, stone_conditions, stone_terms

LINEAR = ll.EtaModel(stats.uniform(), lambda X: X[:, 0])


class Plain:
    """A reader's rule: no scikit-learn, dense weights, and a fit that returns nothing."""

    def __init__(self, weigh):
        self.weigh = weigh

    def fit(self, X, y):
        self.x = X[:, 0]

    def weights(self, X):
        return self.weigh(X[:, 0], self.x)


def equal(queries, x):
    return np.full((len(queries), len(x)), 1 / len(x))


def nearest(queries, x):
    return np.eye(len(x))[np.abs(queries[:, None] - x).argmin(axis=1)]


def leftmost(queries, x):
    return np.tile(x == x.min(), (len(queries), 1))


@pytest.mark.parametrize(("d", "bound"), [(2, 22.6556098405881), (10, 7407483.35855261)])
def test_cone_bound(d, bound):
    assert cone_bound(d) == pytest.approx(bound, rel=1e-13)


def test_cone_bound_at_its_limits():
    assert math.isfinite(cone_bound(448))
    assert cone_bound(449) == math.inf
    with pytest.raises(ValueError, match="d must be a positive integer"):
        cone_bound(0)


def test_first_condition_exceeds_one_for_the_nearest_of_two_points():
    # The nearest neighbour has density 1/2 + 3t(1 − t): 19/32 on the middle half.
    found = stone_conditions(
        LINEAR,
        ll.KNNClassifier(k=1),
        2,
        a=0.1,
        f=lambda X: np.abs(X[:, 0] - 0.5) <= 0.25,
        repeats=1000,
        n_queries=100,
        random_state=0,
    )
    assert found.ratio == pytest.approx(0.59375 / 0.5, abs=0.07)
    assert found.max_weight == 1


def test_conditions_of_equal_weights():
    found = stone_conditions(LINEAR, Plain(equal), 200, a=0.25, random_state=0)
    assert found.far_weight == pytest.approx((1 - 0.25) ** 2, abs=0.01)
    assert found.max_weight == pytest.approx(1 / 200)
    assert 1 <= found.ratio < 1.15


@pytest.mark.parametrize("seed", range(3))
def test_the_search_for_f_does_not_report_noise(seed):
    # With equal weights every f has ratio 1; the largest of 200 estimates would be about 1.4.
    model = ll.EtaModel(stats.multivariate_normal(np.zeros(20)), lambda X: np.full(len(X), 0.5))
    found = stone_conditions(model, Plain(equal), 30, a=1, n_queries=100, random_state=seed)
    assert found.ratio < 1.2


def test_the_search_for_f_finds_weight_piled_in_one_slab():
    found = stone_conditions(LINEAR, Plain(leftmost), 100, a=0.1, random_state=0)
    assert found.ratio == pytest.approx(10, rel=0.2)


def test_terms_of_equal_weights():
    # The average of n uniforms against an independent one, and E X(1 − X) = 1/6.
    bias, noise = stone_terms(LINEAR, Plain(equal), 5, repeats=500, n_queries=50, random_state=0)
    assert bias == pytest.approx((1 + 1 / 5) / 12, rel=0.04)
    assert noise == pytest.approx(1 / 6 / 5, rel=0.03)


def test_terms_give_the_risk_of_the_nearest_neighbour_rule():
    # P(Y′ ≠ Y) = E(Y′ − η(X))² + E η(1 − η) = I + II + 1/6.
    terms = stone_terms(LINEAR, Plain(nearest), 10, repeats=1000, n_queries=50, random_state=0)
    assert sum(terms) + 1 / 6 == pytest.approx(0.343531468531469, abs=0.002)


def test_terms_add_up_to_the_squared_error_of_the_estimate():
    rule, grid = ll.KernelClassifier(h=0.3), (np.arange(100)[:, None] + 0.5) / 100
    samples = (LINEAR.sample(30, random_state=seed) for seed in range(300))
    errors = [(rule.fit(X, y).predict_proba(grid)[:, 1] - grid[:, 0]) ** 2 for X, y in samples]
    terms = stone_terms(LINEAR, rule, 30, repeats=100, n_queries=100, random_state=0)
    assert sum(terms) == pytest.approx(np.mean(errors), rel=0.15)


def halves(queries, x):
    """Sparse weights that list each entry twice."""
    rows, columns = np.tile(np.nonzero(nearest(queries, x)), 2)
    return sparse.coo_matrix((np.full(len(rows), 0.5), (rows, columns)), (len(queries), len(x)))


@pytest.mark.parametrize("rule", [Plain(nearest), Plain(halves)], ids=["dense", "sparse"])
@pytest.mark.parametrize("batch_entries", [20, 2**22])
def test_a_plain_class_measures_the_same_as_ours(rule, batch_entries, monkeypatch):
    def measure(rule):
        sizes = {"repeats": 3, "n_queries": 15, "random_state": 0}
        conditions = stone_conditions(LINEAR, rule, 20, a=0.02, **sizes)
        return *conditions, *stone_terms(LINEAR, rule, 20, **sizes)

    expected = measure(ll.KNNClassifier(k=1))
    monkeypatch.setattr(_trials, "BATCH_ENTRIES", batch_entries)
    assert measure(rule) == pytest.approx(expected)
    assert not hasattr(rule, "x")


@pytest.mark.parametrize(
    ("weigh", "message"),
    [
        (lambda q, x: 2 * equal(q, x) - nearest(q, x), "negative weight"),
        (lambda q, x: 2 * equal(q, x), "one sums to 2"),
        (lambda q, x: 0 * equal(q, x), "one sums to 0"),
        (lambda q, x: np.nan * equal(q, x), "one sums to nan"),
        (lambda q, x: equal(q, x).T, r"here \(500, 10\); got shape \(10, 500\)"),
        (lambda q, x: None, "a row for each query"),
    ],
)
def test_weights_that_are_not_an_average_are_refused(weigh, message):
    with pytest.raises(ValueError, match=message):
        stone_terms(LINEAR, Plain(weigh), 10)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"a": 0}, "a must be a positive"),
        ({"n": 2.5}, "n must be a positive integer"),
        ({"n_queries": 0}, "n_queries must be"),
        ({"repeats": 1}, "at least 2"),
        ({"f": lambda X: X[:, 0] - 0.5}, "nonnegative"),
        ({"f": lambda X: X[:, 0] > 2}, "f was 0 at every query"),
        ({"f": lambda X: X[0]}, "one number for each row"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        stone_conditions(LINEAR, Plain(equal), **{"n": 10, "a": 0.1} | settings)


@pytest.mark.parametrize("rule", [ll.KNNClassifier, lambda n: ll.KNNClassifier(), object()])
def test_a_rule_without_weights_is_refused(rule):
    with pytest.raises(TypeError, match=r"fit\(X, y\) and weights\(X\)"):
        stone_terms(LINEAR, rule, 10)


def test_the_model_comes_first():
    with pytest.raises(TypeError, match="model must be a DensityModel"):
        stone_conditions("normals", None, 10, a=0.1)
    with pytest.raises(TypeError, match="model must be a DensityModel"):
        stone_terms("normals", None, 10)


def test_the_noise_of_weights_that_look_at_the_labels_is_counted():
    class OnlyTheOnes:
        def fit(self, X, y):
            self.shares = y / y.sum()

        def weights(self, X):
            return np.tile(self.shares, (len(X), 1))

    coin = ll.EtaModel(stats.uniform(), lambda X: np.full(len(X), 0.5))
    terms = stone_terms(coin, OnlyTheOnes(), 50, repeats=2, n_queries=5, random_state=0)
    assert terms == pytest.approx((0, (1 - 0.5) ** 2))
