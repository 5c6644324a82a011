"""What the k-NN, kernel and histogram rules have in common."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone

import lecturelib as ll

WINDOW, GAUSSIAN, EPANECHNIKOV = (
    ll.KernelClassifier(kernel=kernel) for kernel in ("window", "gaussian", "epanechnikov")
)
WITH_BANDWIDTH = [WINDOW, GAUSSIAN, EPANECHNIKOV, ll.HistogramClassifier()]
LOCAL_AVERAGES = [ll.KNNClassifier(), *WITH_BANDWIDTH]


@pytest.mark.filterwarnings("ignore:.*empty ball or cell", "ignore:No grid")
@pytest.mark.parametrize("rule", LOCAL_AVERAGES, ids=repr)
@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(data=st.data())
def test_weights_are_an_average_and_give_the_probabilities(rule, data):
    n, d = data.draw(st.integers(1, 20)), data.draw(st.sampled_from([1, 2, 3, 12]))
    coordinates = st.floats(-5, 5, width=16) | st.integers(-2, 2)
    X, queries = (data.draw(arrays(float, (m, d), elements=coordinates)) for m in (n, 6))
    y = data.draw(arrays(int, n, elements=st.integers(0, 2)))
    choices = {"k": st.integers(1, n), "h": st.just("auto") | st.floats(1e-3, 30)}
    setting = {name: data.draw(choices[name]) for name in choices if hasattr(rule, name)}
    rule = clone(rule).set_params(**setting).fit(X, y)
    weights = rule.weights(queries)
    assert sparse.issparse(weights)
    assert weights.shape == (6, n)
    assert weights.min() >= 0
    np.testing.assert_allclose(weights.sum(axis=1), 1)
    shares = weights @ (y[:, None] == rule.classes_)
    np.testing.assert_allclose(rule.predict_proba(queries), shares, atol=1e-12)


@pytest.mark.parametrize(
    ("rule", "d"),
    [
        (ll.KNNClassifier(k=1500), 2),
        (ll.KernelClassifier(h=1e6), 2),
        (ll.KernelClassifier(h=1e6), 12),
        (GAUSSIAN, 2),
        (ll.HistogramClassifier(h=1e6), 2),
    ],
    ids=repr,
)
def test_prediction_never_holds_queries_by_n(rule, d):
    X = np.random.default_rng(0).random((3000, d))
    rule = clone(rule).fit(X, X[:, 0] > 0.5)
    tracemalloc.start()
    rule.predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 2


@pytest.mark.parametrize("rule", [WINDOW, EPANECHNIKOV, ll.HistogramClassifier()], ids=repr)
def test_a_prediction_counts_its_empty_balls_or_cells_beyond_one_in_twenty(rule, recwarn):
    rule = clone(rule).set_params(h=0.5).fit([[0], [1], [2]], [0, 1, 1])
    assert rule.predict([[0]] * 19 + [[9]]).tolist() == [0] * 19 + [1]
    assert not recwarn
    with pytest.warns(UserWarning, match="2 of 25 rows .* Increase h") as caught:
        rule.predict([[0]] * 23 + [[9]] * 2)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("d", [1, 2])
@pytest.mark.parametrize("rule", [WINDOW, GAUSSIAN, EPANECHNIKOV], ids=repr)
def test_auto_shrinks_while_its_ball_holds_more_points(rule, d):
    X = np.random.default_rng(0).random((10_000, d))
    small, large = (clone(rule).fit(X[:n], X[:n, 0] > 0.5).h_ for n in (100, 10_000))
    # nhᵈ grows like √n, so a hundred times the points divide hᵈ by about ten.
    assert 7 < (small / large) ** d < 20


@pytest.mark.parametrize("rule", WITH_BANDWIDTH, ids=repr)
class TestBandwidth:
    @pytest.mark.parametrize("h", [0, -1, np.nan, np.inf, "0.5", "scott", None])
    def test_a_bad_one_is_refused(self, rule, h):
        with pytest.raises(ValueError, match=r"h must be .*positive finite number"):
            clone(rule).set_params(h=h).fit([[0], [1]], [0, 1])

    def test_auto_follows_the_unit_of_measurement(self, rule):
        X = np.random.default_rng(0).normal(size=(200, 2))
        metres, millimetres = (clone(rule).fit(unit * X, X[:, 0] > 0).h_ for unit in (1, 1000))
        assert millimetres == pytest.approx(1000 * metres)

    def test_auto_keeps_heavy_atoms_apart(self, rule):
        X = np.arange(300)[:, None] % 3
        assert clone(rule).fit(X, X[:, 0] == 1).predict([[0], [1], [2]]).tolist() == [0, 1, 0]


@pytest.mark.filterwarnings("ignore:.*unlabelled rows stay")
@pytest.mark.parametrize("working_memory", [0, 1024])
@pytest.mark.parametrize("d", [2, 8, 10, 30])
def test_all_rules_agree_about_the_rim_of_a_ball(d, working_memory):
    for point in np.random.default_rng(0).integers(1, 10, size=(30, d)) / 10:
        X = np.array([0 * point, point, -9 * point])
        distance = np.linalg.norm(X, axis=1)[1]
        assert ll.KNNClassifier(k=2).fit(X, [0, 1, 1]).neighbours(X[:1])[0][0, 1] == distance
        for h, inside in [(distance, True), (np.nextafter(distance, 0), False)]:
            assert (ll.KernelClassifier(h=h).fit(X, [0, 1, 1]).weights(X)[0, 1] > 0) == inside
            with config_context(working_memory=working_memory):
                flood = ll.SequentialSelfTraining(h=h).fit(X, [0, -1, 1])
            assert (flood.transduction_[1] == 0) == inside
