"""The rules that use distances or cells, with no arguments, on the data of a first course."""

import tracemalloc
import warnings
from functools import cache

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn import datasets
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.semi_supervised import LabelSpreading

import lecturelib as ll

BUNDLED = ["iris", "wine", "breast_cancer", "digits"]
TABLES = [*BUNDLED, *(f"{name} scaled" for name in BUNDLED), "zeros and ones"]
everywhere = pytest.mark.parametrize(
    ("table", "n"), [(table, n) for table in TABLES for n in (50, 100, 0.75)]
)


def zeros_and_ones(n, d):
    X = np.random.default_rng(0).integers(2, size=(n, d))
    return X, X[:, 0]


def three_seeds_a_class(y, seed):
    given = np.full(len(y), -1)
    for c in set(y):
        given[np.random.default_rng(seed).choice(np.flatnonzero(y == c), 3, replace=False)] = c
    return given


@cache
def split(table, n):
    name = table.removesuffix(" scaled")
    load = getattr(datasets, f"load_{name}", None)
    X, y = load(return_X_y=True) if load else zeros_and_ones(1000, 5)
    X = X if name == table else scale(X)
    return train_test_split(X, y, train_size=n, stratify=y, random_state=0)


def gain(rule, table, n, labelled=1.0):
    """The accuracy of a rule above that of the majority rule."""
    X, X_test, y, y_test = split(table, n)
    given = np.full(len(y), -1)
    for c in set(y):
        seeds = np.flatnonzero(y == c)[: int(np.ceil(labelled * np.sum(y == c)))]
        given[seeds] = c
    return rule.fit(X, given).score(X_test, y_test) - np.mean(y_test == np.bincount(y).argmax())


@pytest.mark.filterwarnings("error")
@everywhere
def test_each_rule_gains_nearly_what_scikit_learns_neighbours_gain(table, n):
    peer = gain(KNeighborsClassifier(), table, n)
    kernels = [ll.KernelClassifier(kernel=name) for name in ("window", "gaussian", "epanechnikov")]
    for rule in (ll.KNNClassifier(), *kernels, ll.SequentialSelfTraining()):
        assert gain(rule, table, n) > max(peer - 0.11, 2 / 3 * peer), rule
    # A linear estimate of η cannot single out a class that lies between two others.
    assert gain(OneVsRestClassifier(ll.PlugInClassifier(Ridge())), table, n) > 2 / 3 * peer


@everywhere
def test_the_histogram_gains_or_advises_fewer_columns(table, n):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        gained = gain(ll.HistogramClassifier(), table, n)
    # A grid through the origin cuts 13 or more centred columns into too many orthants.
    hopeless = "digits" in table or table in ("wine scaled", "breast_cancer scaled")
    assert any("Use fewer columns" in str(each.message) for each in caught) == hopeless
    assert hopeless or gained > gain(KNeighborsClassifier(), table, n) / 2


@pytest.mark.filterwarnings("ignore:.*rows stay -1", "ignore:.*too small", "ignore:No valley")
@everywhere
def test_self_training_from_a_third_of_the_labels_gains_half_of_what_spreading_gains(table, n):
    ours, peer = ll.SequentialSelfTraining(), LabelSpreading(kernel="knn")
    assert gain(ours, table, n, labelled=1 / 3) > gain(peer, table, n, labelled=1 / 3) / 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("low", "high"), [(0, 1), (1, 2), (-1, 1), (0, 255), (0.1, 0.3)])
@pytest.mark.parametrize("d", [1, 3, 5])
def test_the_histogram_separates_columns_of_two_values(d, low, high):
    X, y = zeros_and_ones(1000, d)
    X = np.where(X, high, low)
    assert ll.HistogramClassifier().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    "X", [datasets.load_digits().data, np.random.default_rng(0).random((1000, 10))]
)
def test_where_no_grid_can_inform_the_histogram_says_so_and_is_not_one_cell(X):
    with pytest.warns(UserWarning, match="No grid .* Use fewer columns") as caught:
        rule = ll.HistogramClassifier().fit(X, np.arange(len(X)) % 2)
    assert caught[0].filename == __file__
    assert len(np.unique(np.floor(X / rule.h_), axis=0)) > 1


@pytest.mark.parametrize("spoiler", ["an outlier", "a heavy atom", "a constant column"])
def test_the_histogram_still_resolves_the_bulk_of_the_sample(spoiler):
    x = np.random.default_rng(0).random((1000, 1))
    X = {
        "an outlier": np.vstack([x, [[1e9]]]),
        "a heavy atom": np.vstack([x, np.zeros((4000, 1))]),
        "a constant column": np.hstack([x, np.full_like(x, 7)]),
    }[spoiler]
    rule = ll.HistogramClassifier().fit(X, abs(X[:, 0] - 0.4) < 0.13)
    between = X[:1000] + 1e-4 * np.eye(X.shape[1])[0]
    assert rule.score(between, abs(between[:, 0] - 0.4) < 0.13) > 0.98


def test_the_window_calls_no_tumour_benign_for_want_of_neighbours():
    rule = make_pipeline(StandardScaler(), ll.KernelClassifier())
    assert 1 - cross_val_score(rule, *datasets.load_breast_cancer(return_X_y=True)).mean() < 0.06


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("d", [1, 2, 12])
@pytest.mark.parametrize("kernel", ["window", "epanechnikov"])
def test_an_empty_ball_widens_to_all_the_nearest_points(kernel, d):
    rng = np.random.default_rng(d)
    X, queries = 2 * rng.integers(4, size=(200, d)), rng.integers(-5, 12, size=(300, d))
    y = rng.integers(3, size=200)
    rule = ll.KernelClassifier(kernel=kernel).fit(X, y)
    u = cdist(queries, X) / rule.h_
    expected = 1.0 * (u <= 1) if kernel == "window" else np.maximum(0, 1 - u**2)
    empty = ~expected.any(axis=1)
    expected[empty] = (u == u.min(axis=1, keepdims=True))[empty]
    assert (expected[empty].sum(axis=1) > 1).any()
    expected /= expected.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(rule.weights(queries).toarray(), expected, atol=1e-14)
    np.testing.assert_allclose(rule.predict_proba(queries), expected @ np.eye(3)[y], atol=1e-14)


@pytest.mark.filterwarnings("error")
def test_self_training_gives_a_far_point_the_nearest_label():
    X = np.r_[0:30, 100:120][:, None]
    rule = ll.SequentialSelfTraining().fit(X, [0] + [-1] * 48 + [1])
    assert rule.predict([[-500], [500]]).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([0, 1, 100, 100.1], [0, 1, -1, -1]),
        ([0, 1, 50, 51, 100, 101, 150, 151], [0, -1, 1, -1, -1, -1, -1, -1]),
        (range(30), [*range(10), *[-1] * 20]),
    ],
)
def test_self_training_says_when_the_sample_is_too_small_for_auto(x, y):
    with pytest.warns(UserWarning, match="too small for h='auto'.*Give h a number") as caught:
        ll.SequentialSelfTraining().fit(np.c_[x], y)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("ignore:.*rows stay -1")
@pytest.mark.parametrize("n", [100, 300, 1000])
def test_self_training_says_when_no_valley_parts_the_classes(n):
    # The corners of a cube are equally likely, so nothing in X shows where the classes meet.
    X, y = zeros_and_ones(n, 5)
    for seed in range(5):
        with pytest.warns(UserWarning, match="No valley.*Label more rows") as caught:
            ll.SequentialSelfTraining().fit(X, three_seeds_a_class(y, seed))
        assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error", "ignore:.*rows stay -1")
@pytest.mark.parametrize("seed", range(3))
def test_self_training_finds_the_valley_between_moons_and_says_nothing(seed):
    X, y = datasets.make_moons(500, noise=0.1, random_state=seed)
    assert ll.SequentialSelfTraining().fit(X, three_seeds_a_class(y, seed)).score(X, y) > 0.98


@pytest.mark.parametrize(
    ("rule", "method"),
    [
        (ll.KNNClassifier(k=20_000), "neighbours"),
        (ll.KNNClassifier(k=20_000), "weights"),
        (ll.KernelClassifier(kernel="gaussian"), "weights"),
        (ll.KernelClassifier(h=10), "weights"),
        (ll.KernelClassifier(h=1e-9), "weights"),
        (ll.HistogramClassifier(h=10), "weights"),
    ],
    ids=repr,
)
def test_an_oversize_table_is_refused_before_it_is_built(rule, method):
    X, queries = np.random.default_rng(0).random((2, 30_000, 1))
    rule.fit(X, X[:, 0] > 0.5)
    tracemalloc.start()
    with pytest.raises(ValueError, match=r"limit is 50,000,000\. Ask for fewer rows"):
        getattr(rule, method)(queries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


def test_a_side_that_overflows_the_cell_numbers_is_refused():
    with pytest.raises(ValueError, match="X/h overflows"):
        ll.HistogramClassifier(h=1e-310).fit([[1], [2]], [0, 1])
