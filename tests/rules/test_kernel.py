import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import RadiusNeighborsClassifier

from lecturelib.rules import _search
from lecturelib.rules.kernel import KernelClassifier

pytestmark = pytest.mark.filterwarnings("ignore:.*empty ball or cell")

PROFILES = {
    "window": lambda u: 1.0 * (u <= 1),
    "gaussian": lambda u: np.exp(-(u**2) / 2),
    "epanechnikov": lambda u: np.maximum(0, 1 - u**2),
}


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize(("d", "h"), [(1, 1), (2, 2**0.5), (3, 3**0.5), (6, 2), (20, 5)])
@pytest.mark.parametrize("kernel", PROFILES)
def test_equals_the_formula_on_a_lattice(kernel, d, h, offset, monkeypatch):
    monkeypatch.setattr(_search, "BATCH_ENTRIES", 2000)
    rng = np.random.default_rng(d)
    X, queries = offset + rng.integers(3, size=(2, 200, d))
    y = rng.integers(3, size=200)
    expected = PROFILES[kernel](cdist(queries, X) / h)
    expected[~expected.any(axis=1)] = 1
    expected /= expected.sum(axis=1, keepdims=True)
    rule = KernelClassifier(h=h, kernel=kernel).fit(X, y)
    np.testing.assert_allclose(rule.weights(queries).toarray(), expected, atol=1e-14)
    np.testing.assert_allclose(rule.predict_proba(queries), expected @ np.eye(3)[y], atol=1e-14)


@pytest.mark.parametrize("h", [0.1, 0.3, 0.5, 1.3])
def test_rounding_at_the_rim_agrees_with_the_plain_distance(h):
    X = np.random.default_rng(0).integers(-15, 15, size=(600, 2)) / 10
    weights = KernelClassifier(h=h).fit(X, np.arange(600) % 2).weights(X)
    np.testing.assert_array_equal(weights.toarray() > 0, cdist(X, X) <= h)


def test_window_equals_scikit_learn():
    rng = np.random.default_rng(0)
    (X, queries), y = rng.random((2, 2000, 2)), rng.integers(3, size=2000)
    expected = RadiusNeighborsClassifier(0.08).fit(X, y).predict(queries)
    np.testing.assert_array_equal(KernelClassifier(h=0.08).fit(X, y).predict(queries), expected)


def test_an_empty_ball_lets_the_whole_sample_vote():
    rule = KernelClassifier(h=0.5).fit([[0], [1]], [1, 0])
    assert rule.predict([[0.1], [5]]).tolist() == [1, 0]
    assert rule.predict_proba([[0.1], [5]]).tolist() == [[0, 1], [0.5, 0.5]]


def test_epanechnikov_treats_a_ball_with_points_only_on_its_rim_as_empty():
    rule = KernelClassifier(h=1, kernel="epanechnikov").fit([[0], [5], [6]], [0, 1, 1])
    np.testing.assert_allclose(rule.weights([[1]]).toarray(), [[1 / 3] * 3])
    assert rule.predict([[1], [0]]).tolist() == [1, 0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("h", [1, 1e-200])
def test_far_from_the_data_the_gaussian_follows_the_nearest_point(h):
    rule = KernelClassifier(h=h, kernel="gaussian").fit([[0], [1]], [0, 1])
    assert rule.predict_proba([[-1000], [1001]]).tolist() == [[1, 0], [0, 1]]
    assert rule.weights([[1001]]).toarray().tolist() == [[0, 1]]


@pytest.mark.parametrize("kernel", PROFILES)
def test_a_symmetric_sample_ties_whatever_the_order_of_its_rows(kernel):
    rng = np.random.default_rng(0)
    for x in rng.random((20, 30)):
        X = rng.permutation(np.concatenate([x, -x]))[:, None]
        assert KernelClassifier(h=1, kernel=kernel).fit(X, X[:, 0] > 0).predict([[0]]) == [0]


def test_an_unknown_kernel_gets_the_list_of_kernels():
    with pytest.raises(ValueError, match="'window', 'gaussian', 'epanechnikov'; got 'box'"):
        KernelClassifier(kernel="box").fit([[0], [1]], [0, 1])
