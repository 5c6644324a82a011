"""Exact ERM against brute force, which shares no code and no idea with the searches."""

import pickle
from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from lecturelib.rules.erm import ERMClassifier

HUGE = np.finfo(float).max
COLUMNS = {"thresholds": 1, "intervals": 1, "stumps": 3, "halfplanes": 2}
COORDINATES = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "ties": lambda rng, shape: rng.integers(-1, 3, shape).astype(float),
    "tenths": lambda rng, shape: 0.1 * rng.integers(0, 5, shape),
    "adjacent floats": lambda rng, shape: 1 + 2.0**-52 * rng.integers(0, 4, shape),
    "subnormal": lambda rng, shape: 5e-324 * rng.integers(-3, 4, shape),
    "huge": lambda rng, shape: HUGE * rng.choice([-1, -0.7, 0, 0.9, 1], shape),
    "all scales": lambda rng, shape: rng.choice([-1e300, -1, -0.0, 0.0, 1e-300, 3, 1e150], shape),
    "collinear": lambda rng, shape: rng.integers(0, 6, (shape[0], 1)) * rng.choice(3, shape[1]),
    "nearly collinear": lambda rng, shape: rng.random((shape[0], 1)) * rng.random(shape[1]) + 0.3,
    "one outlier": lambda rng, shape: rng.random(shape) * 1e12 ** np.eye(*shape),
}


def samples(kind, d, count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        n = rng.integers(2, 14)
        yield COORDINATES[kind](rng, (n, d)), rng.permutation([0, 1, *rng.integers(0, 2, n - 2)])


def fewest_errors(X, y, **settings):
    """Count the errors of ``predict``, and hold ``empirical_risk_`` to them."""
    with np.errstate(invalid="ignore"):  # scikit-learn's test for finite input sums huge values
        rule = ERMClassifier(**settings).fit(X, y)
        errors = np.sum(rule.predict(X) != y)
    assert rule.empirical_risk_ == errors / len(y)
    return errors


def brute_stumps(X, y):
    errors = [np.sum((column >= value) != y) for column in X.T for value in column]
    return min(*errors, len(y) - max(errors))


def brute_intervals(x, y, m):
    values, position = np.unique(x, return_inverse=True)
    labellings = np.array(list(product([0, 1], repeat=len(values))))
    runs = np.sum(np.diff(labellings, prepend=0) == 1, axis=1)
    return np.sum(labellings[runs <= m][:, position] != y, axis=1).min()


def brute_halfplanes(X, y):
    """In exact arithmetic, try the line through each pair, and each cut of the points on it."""
    points = np.array([[int(Fraction(v) * 2**1074) for v in row] for row in X.tolist()], object)
    points //= np.gcd.reduce(points.ravel()) or 1
    best = min(y.sum(), len(y) - y.sum())
    for p, q in combinations(set(map(tuple, points)), 2):
        dx, dy = (points - np.array(p, object)).T
        side = (q[0] - p[0]) * dy - (q[1] - p[1]) * dx
        on = side == 0
        along = (q[0] - p[0]) * dx[on] + (q[1] - p[1]) * dy[on]
        off = np.sum((side[~on] > 0) != y[~on])
        best = min(best, min(off, np.sum(~on) - off) + brute_stumps(along[:, None], y[on]))
    return best


@pytest.mark.parametrize("kind", COORDINATES)
@pytest.mark.parametrize("family", ["thresholds", "stumps"])
def test_stumps_equal_brute_force(family, kind):
    for X, y in samples(kind, COLUMNS[family], 25):
        assert fewest_errors(X, y, family=family) == brute_stumps(X, y)


@pytest.mark.parametrize("kind", COORDINATES)
def test_intervals_equal_brute_force(kind):
    for (X, y), m in product(samples(kind, 1, 15), [1, 2, 3]):
        assert fewest_errors(X, y, family="intervals", m=m) == brute_intervals(X[:, 0], y, m)


@pytest.mark.parametrize("m", [1, 2, 5, 12, 30, 200])
def test_many_intervals_equal_dynamic_programming(m):
    rng = np.random.default_rng(m)
    x, y = rng.integers(0, 150, 500), rng.integers(0, 2, 500)
    errors = np.zeros(2 * m + 1)  # by the number of ends passed, which is odd inside an interval
    for value in np.unique(x):
        cost = np.array([np.sum(y[x == value] != label) for label in (0, 1)])
        errors = np.minimum.accumulate(errors) + cost[np.arange(2 * m + 1) % 2]
    assert fewest_errors(x[:, None], y, family="intervals", m=m) == errors.min()
    assert len(ERMClassifier(family="intervals", m=m).fit(x[:, None], y).classifier_.ends) <= m


@pytest.mark.parametrize("kind", COORDINATES)
def test_halfplanes_equal_brute_force(kind):
    for X, y in samples(kind, 2, 40):
        assert fewest_errors(X, y, family="halfplanes") == brute_halfplanes(X, y)


@pytest.mark.parametrize("kind", ["normal", "tenths", "nearly collinear", "one outlier"])
def test_halfplanes_equal_brute_force_with_heavily_repeated_points(kind):
    rng = np.random.default_rng(1)
    for X, y in samples(kind, 2, 10):
        rows = np.repeat(np.arange(len(y)), rng.integers(1, 70, len(y)))
        assert fewest_errors(X[rows], y[rows], family="halfplanes") == brute_halfplanes(
            X[rows], y[rows]
        )


@pytest.mark.parametrize("seed", range(3))
def test_halfplanes_on_a_lattice_whose_diagonal_rounding_has_bent(seed):
    i, j = np.indices((7, 7)).reshape(2, -1)
    coins = np.random.default_rng(seed).integers(0, 2, 49)
    X, y = 0.1 * np.column_stack([i, j]), np.where(i + j == 6, coins, i + j > 6)
    assert fewest_errors(X, y, family="halfplanes") == brute_halfplanes(X, y)


@pytest.mark.parametrize("kind", ["normal", "ties", "tenths", "nearly collinear"])
def test_halfplanes_equal_brute_force_on_larger_samples(kind):
    rng = np.random.default_rng(2)
    for noise in (0, 0.1, 0.5):
        X = COORDINATES[kind](rng, (60, 2))
        y = (X[:, 1] > np.median(X[:, 1])) ^ (rng.random(60) < noise)
        assert fewest_errors(X, y, family="halfplanes") == brute_halfplanes(X, y)


def test_halfplanes_find_a_planted_line_in_any_units():
    X = np.random.default_rng(0).normal(size=(600, 2))
    y = X @ [1, -2] > 0.5
    assert fewest_errors(X * [1e9, 1e-9] + [1e12, 0], y, family="halfplanes") == 0
    g = ERMClassifier(family="halfplanes").fit(X, y).classifier_
    assert np.array_equal(X @ g.coef + g.intercept > 0, y)


def test_a_halfplane_loses_one_corner_of_xor():
    assert fewest_errors([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], family="halfplanes") == 1


def test_breakpoints_are_where_the_prediction_changes():
    for (X, y), family in product(samples("normal", 1, 20), ["thresholds", "stumps", "intervals"]):
        rule = ERMClassifier(family=family, m=3).fit(X, y)
        pieces = [np.linspace(a, b)[1:-1] for a, b in pairwise([-9, *rule.breakpoints_, 9])]
        labels = rule.predict(np.reshape(pieces, (-1, 1))).reshape(len(pieces), -1)
        assert (labels == labels[:, :1]).all()
        assert (np.diff(labels[:, 0]) != 0).all()


def test_a_stump_names_its_column_and_cuts_midway():
    rule = ERMClassifier().fit([[0, 5], [1, 1], [0, 3], [1, 7]], [0, 1, 1, 0])
    g = rule.classifier_
    assert (g.feature, g.threshold, g.above, rule.breakpoints_) == (1, 4, False, None)


def test_a_list_gives_its_first_best_function():
    family = [lambda X, t=t: X[:, 0] > t for t in (-1, 1.2, 1.8, 3)]
    rule = ERMClassifier(family=family).fit([[0], [1], [2], [3], [4]], list("aabba"))
    assert (rule.classifier_, rule.empirical_risk_, rule.breakpoints_) == (family[1], 0.2, None)
    assert rule.predict([[1.1], [1.3]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("label", [0, 1, True])
def test_a_list_may_answer_with_the_class_that_the_sample_lacks(label):
    rule = ERMClassifier(family=[lambda X: X > 0]).fit([[-1], [1], [2], [3]], [label] * 4)
    assert rule.predict([[-1], [1]]).tolist() == [0, 1]
    assert rule.empirical_risk_ == (0.25 if label else 0.75)


def test_a_listed_function_cannot_change_the_sample():
    X = np.array([[1.0], [2.0]])
    family = [lambda X: np.negative(X, out=X)[:, 0] > 0, lambda X: X[:, 0] > 1]
    assert fewest_errors(X, [0, 1], family=family) == 0
    assert X.tolist() == [[1], [2]]


@pytest.mark.parametrize("family", COLUMNS)
class TestEveryFamily:
    @pytest.fixture
    def data(self, family):
        rng = np.random.default_rng(1)
        return rng.integers(0, 256, (40, COLUMNS[family])).astype(float), rng.integers(0, 2, 40)

    @pytest.mark.parametrize("names", [["no", "yes"], [False, True], [-1, 1], [1, 2]])
    @pytest.mark.parametrize("container", [np.array, pd.Categorical])
    def test_labels_are_the_readers_own(self, family, data, names, container):
        (X, y), names, rule = data, np.array(names), ERMClassifier(family=family)
        expected = names[rule.fit(X, y).predict(X)]
        assert np.array_equal(rule.fit(X, container(names[y])).predict(X), expected)

    @pytest.mark.parametrize(
        "convert", [pd.DataFrame, np.ndarray.tolist, np.uint8, np.float32, np.asfortranarray]
    )
    def test_the_form_of_x_does_not_matter(self, family, data, convert):
        (X, y), rule = data, ERMClassifier(family=family)
        X.flags.writeable = False
        assert clone(rule).fit(convert(X), y).classifier_ == rule.fit(X, y).classifier_

    def test_row_order_and_pickling_do_not_matter(self, family, data):
        (X, y), rule = data, ERMClassifier(family=family)
        copy = pickle.loads(pickle.dumps(rule.fit(X[::-1], y[::-1])))
        assert copy.classifier_ == rule.fit(X, y).classifier_

    @pytest.mark.parametrize("n", [1, 40])
    def test_one_class_is_predicted_everywhere(self, family, data, n):
        X, _ = data
        assert set(ERMClassifier(family=family).fit(X[:n], ["b"] * n).predict(X - 99)) == {"b"}

    def test_bad_data_is_refused(self, family, data):
        (X, y), rule = data, ERMClassifier(family=family)
        with pytest.raises(NotFittedError):
            rule.predict(X)
        for bad_X, bad_y, message in [
            (X * np.nan, y, "NaN"),
            (X + np.inf, y, "infinity"),
            (X[:0], y[:0], "0 sample"),
            (X, np.arange(40) % 3, "3 classes"),
            (pd.DataFrame({"height": ["3,5"] * 40}), y, "'height'"),
        ]:
            with pytest.raises(ValueError, match=message):
                rule.fit(bad_X, bad_y)
        with pytest.raises(ValueError, match="features"):
            rule.fit(X, y).predict(np.hstack([X, X]))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"family": "circles"}, "'thresholds', 'intervals', 'stumps', 'halfplanes'"),
        ({"family": []}, "non-empty list"),
        ({"family": np.sign}, "list of functions"),
        ({"family": ["stumps"]}, "list of functions"),
        ({"family": [lambda X: X > 0]}, "one label for each row"),
        ({"family": [lambda X: 2 * X[:, 0] - 1]}, "must return 0"),
        ({"family": "thresholds"}, r"shape \(n, 1\); X has 3"),
        ({"family": "intervals"}, r"shape \(n, 1\); X has 3"),
        ({"family": "halfplanes"}, r"shape \(n, 2\); X has 3"),
        ({"m": 0}, "m must be"),
        ({"m": 2.5}, "m must be"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        ERMClassifier(**settings).fit(np.eye(3), [0, 1, 0])


def test_a_list_refuses_a_lone_label_that_could_be_either_class():
    with pytest.raises(ValueError, match="only one class, 'a'"):
        ERMClassifier(family=[lambda X: X > 0]).fit([[0], [1]], ["a", "a"])


def test_searches_that_would_run_too_long_state_their_limit():
    X, y = np.arange(1e6).reshape(-1, 2), np.arange(500_000) % 2
    with pytest.raises(ValueError, match="20,000 distinct points; X has 500,000"):
        ERMClassifier(family="halfplanes").fit(X, y)
    with pytest.raises(ValueError, match="m·n ≤ 10,000,000,000"):
        ERMClassifier(family="intervals", m=100_000).fit(X[:, :1], y)


def test_repeated_points_do_not_count_towards_the_limit():
    X = np.tile([[0, 0], [0, 1], [1, 0], [1, 1]], (10_000, 1))
    assert fewest_errors(X, X[:, 0] ^ X[:, 1], family="halfplanes") == 10_000
