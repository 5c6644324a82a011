import numpy as np
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron as PeerPerceptron

from lecturelib.rules.perceptron import Perceptron

CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]
SEPARATOR = np.array([0.3, 1.0, -2.0]) / np.sqrt(5.09)


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def separable(n, margin, seed):
    X = np.random.default_rng(seed).normal(size=(n, 2))
    distance = with_ones(X) @ SEPARATOR
    return X[abs(distance) >= margin], (distance[abs(distance) >= margin] > 0).astype(int)


def plain_history(X, y):
    history, changed = [np.zeros(X.shape[1] + 1)], True
    while changed:
        changed = False
        for x, sign in zip(with_ones(X), 2 * y - 1, strict=True):
            if sign * (history[-1] @ x) <= 0:
                history.append(history[-1] + sign * x)
                changed = True
    return np.array(history)


@pytest.mark.parametrize("n", [5, 60, 900])
def test_history_is_that_of_the_plain_loop(n):
    X, y = separable(n, 0.02, seed=n)
    rule = Perceptron().fit(X, y)
    assert rule.stop_reason_ == "separated"
    assert rule.score(X, y) == 1
    np.testing.assert_array_equal(rule.weight_history_, plain_history(X, y))
    steps = ((2 * y - 1)[:, None] * with_ones(X))[rule.update_rows_]
    np.testing.assert_allclose(np.diff(rule.weight_history_, axis=0), steps, atol=1e-12)


def test_weights_equal_scikit_learns():
    X, y = separable(300, 0.05, seed=0)
    rule, peer = Perceptron().fit(X, y), PeerPerceptron(shuffle=False, tol=None).fit(X, y)
    np.testing.assert_allclose([rule.intercept_, *rule.coef_], [*peer.intercept_, *peer.coef_[0]])


@pytest.mark.parametrize("seed", range(5))
def test_both_halves_of_novikoffs_proof(seed):
    X, y = separable(200, 0.1, seed)
    history = Perceptron().fit(X, y).weight_history_
    t, radius = np.arange(len(history)), np.linalg.norm(with_ones(X), axis=1).max()
    assert (history @ SEPARATOR >= 0.1 * t).all()
    assert (np.linalg.norm(history, axis=1) <= radius * np.sqrt(t) + 1e-12).all()


def test_and_is_learned_within_novikoffs_bound_of_51():
    rule = Perceptron().fit(CORNERS, AND)
    assert rule.predict(CORNERS).tolist() == AND
    assert rule.n_updates_ <= 51


def test_xor_stops_and_says_why():
    with pytest.warns(ConvergenceWarning, match="did not converge.*no hyperplane separates"):
        rule = Perceptron().fit(CORNERS, XOR)
    assert (rule.stop_reason_, rule.n_updates_) == ("cycle", 4)
    assert 1 - rule.score(CORNERS, XOR) >= 0.25


def test_overlapping_classes_stop_at_the_limit():
    rng = np.random.default_rng(0)
    with pytest.warns(ConvergenceWarning, match="did not converge in 50 updates"):
        rule = Perceptron(max_updates=50).fit(rng.normal(size=(99, 2)), rng.integers(2, size=99))
    assert rule.stop_reason_ == "max_updates"
    assert rule.weight_history_.shape == (51, 3)


def test_a_number_keeps_the_last_weights_and_the_default_better_ones():
    rng = np.random.default_rng(0)
    y = np.sort(rng.random(400) < 0.2)
    X = 500 + 30 * (rng.normal(size=(400, 1)) + 2 * y[:, None])
    with pytest.warns(ConvergenceWarning):
        last, best = (Perceptron(max_updates=limit).fit(X, y) for limit in (10_000, "auto"))
    np.testing.assert_array_equal(best.weight_history_, last.weight_history_)
    assert [last.intercept_, *last.coef_] == last.weight_history_[-1].tolist()
    best_threshold = np.mean((X > X.T) == y[:, None], axis=0).max()
    assert last.score(X, y) + 0.05 < best_threshold < best.score(X, y) + 0.01


@pytest.mark.filterwarnings("error")
def test_the_default_separates_classes_whose_margin_is_small_only_in_their_units():
    X, y = separable(100, 0.1, seed=0)
    X = X * [1e4, 1e-2] + 1990
    assert Perceptron().fit(X, y).score(X, y) == 1


def test_a_huge_max_updates_is_refused_unless_the_run_soon_ends():
    rule, rng = Perceptron(max_updates=10**12), np.random.default_rng(0)
    assert rule.fit(CORNERS, AND).stop_reason_ == "separated"
    with pytest.raises(ValueError, match="limited to 2,000,000 updates"):
        rule.fit(rng.normal(size=(99, 2)), rng.integers(2, size=99))


def test_separating_on_the_last_allowed_update_is_success():
    needed = len(plain_history(CORNERS, np.array(AND))) - 1
    assert Perceptron(max_updates=needed).fit(CORNERS, AND).stop_reason_ == "separated"


def test_a_point_on_the_hyperplane_gets_the_first_class():
    rule = Perceptron().fit([[-1], [1]], ["no", "yes"])
    assert rule.decision_function([[0]]) == 0
    assert rule.predict([[0], [0.1]]).tolist() == ["no", "yes"]


def test_one_class_is_predicted_everywhere():
    assert Perceptron().fit([[1], [2]], [7, 7]).predict([[-50], [50]]).tolist() == [7, 7]


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="3 classes"):
        Perceptron().fit(CORNERS, [0, 1, 2, 2])
    with pytest.raises(ValueError, match="max_updates"):
        Perceptron(max_updates=0).fit(CORNERS, AND)
