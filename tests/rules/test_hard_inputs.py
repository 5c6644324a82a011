"""Data as people bring it: every rule gives the clean data's result, or names the cause."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.utils import get_tags
from sklearn.utils.validation import validate_data

import lecturelib as ll
from lecturelib.rules import _base

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

# Each rule with the number of columns that it is given.
RULES = [
    (ll.KNNClassifier(), 2),
    (ll.KNNClassifier(), 12),
    (ll.KernelClassifier(), 2),
    (ll.KernelClassifier(), 12),
    (ll.KernelClassifier(kernel="gaussian"), 2),
    (ll.KernelClassifier(kernel="epanechnikov"), 2),
    (ll.HistogramClassifier(), 2),
    (ll.PlugInClassifier(LinearRegression()), 2),
    (ll.ERMClassifier(family="thresholds"), 1),
    (ll.ERMClassifier(family="intervals"), 1),
    (ll.ERMClassifier(family="stumps"), 2),
    (ll.ERMClassifier(family="halfplanes"), 2),
    (ll.ERMClassifier(family=[lambda X: X[:, 0] > 50, lambda X: X[:, 0] > 128]), 2),
    (ll.Perceptron(max_updates=200), 2),
    (ll.NeuralNetClassifier(hidden=(8,), epochs=30, learning_rate=0.01, random_state=0), 2),
    (ll.SequentialSelfTraining(), 2),
]


def describe(case):
    rule, d = case
    variant = getattr(rule, "kernel", getattr(rule, "family", ""))
    return f"{type(rule).__name__}-{variant if isinstance(variant, str) else 'list'}-{d}"


@pytest.fixture(params=RULES, ids=describe)
def case(request):
    """An unfitted rule, and 40 rows of pixel values, whose differences overflow in 8 bits."""
    rule, d = request.param
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    X = rng.integers(156, size=(40, d)) + 100.0 * np.outer(y, np.arange(d) % 2 == 0)
    return clone(rule), X, y


@pytest.mark.parametrize("d", [1, 12])
@pytest.mark.parametrize("y", [[0, 1] * 9, [1] * 9 + [0] * 9])
@pytest.mark.parametrize(
    "rule",
    [
        ll.KNNClassifier(k=18),
        *(ll.KernelClassifier(h=3, kernel=name) for name in ("window", "gaussian", "epanechnikov")),
        ll.HistogramClassifier(h=3),
        ll.SequentialSelfTraining(h=3),
    ],
    ids=repr,
)
def test_nine_equal_votes_each_give_class_zero_in_every_rule_that_votes(rule, y, d):
    rule, query = clone(rule).fit(np.zeros((18, d)), y), np.full((1, d), 0.1)
    assert rule.predict(query).tolist() == [0]
    assert rule.predict_proba(query).tolist() == [[0.5, 0.5]]


def test_labels_of_any_kind_give_the_same_fit(case):
    rule, X, y = case
    expected = rule.fit(X, y).predict(X)
    assert set(expected) == {0, 1}
    pairs = [["no", "yes"], [False, True], [1, 2], [0.0, 1.0]]
    if not isinstance(rule, ll.SequentialSelfTraining):
        pairs.append([-1, 1])
    for names in map(np.array, pairs):
        labels = names[y]
        for given in (labels, labels.tolist(), pd.Series(labels, dtype="category")):
            predicted = rule.fit(X, given).predict(X)
            assert predicted.tolist() == names[expected].tolist()


@pytest.mark.parametrize("dtype", [bool, "boolean", "category"])
def test_booleans_are_predicted_as_booleans(case, dtype):
    rule, X, y = case
    assert rule.fit(X, pd.Series(y == 1, dtype=dtype)).predict(X).dtype == bool


def test_rows_of_any_kind_give_the_same_fit(case):
    rule, X, y = case
    answer = getattr(rule, "predict_proba", rule.predict)
    rule.fit(X, y)
    expected = answer(X)
    table = pd.DataFrame(X, index=np.arange(40)[::-1]).add_prefix("x")
    arrays = [X.astype(dtype) for dtype in (int, np.float32, np.uint8)]
    for rows in (table, table.astype("Int64"), X.tolist(), np.asfortranarray(X), *arrays):
        rule.fit(rows, y)
        np.testing.assert_array_equal(answer(rows), expected)


def test_the_input_is_neither_modified_nor_kept(case):
    rule, X, y = case
    rows, labels = X.copy(), y.copy()
    expected = rule.fit(rows, labels).predict(rows)
    np.testing.assert_array_equal(rows, X)
    np.testing.assert_array_equal(labels, y)
    rows[:], labels[:] = 0, 0
    np.testing.assert_array_equal(rule.predict(X), expected)


@pytest.mark.parametrize(("value", "message"), [(np.nan, "NaN"), (np.inf, "infinity")])
def test_missing_and_infinite_values_are_refused(case, value, message):
    rule, X, y = case
    spoilt = X.copy()
    spoilt[3, 0] = value
    with pytest.raises(ValueError, match=f"X contains {message}"):
        rule.fit(spoilt, y)
    rule.fit(X, y)
    with pytest.raises(ValueError, match=f"X contains {message}"):
        rule.predict(spoilt)


@pytest.mark.parametrize("scale", [1e200, 1e-200])
@pytest.mark.parametrize(
    "rule", [rule for rule, d in RULES if d == 2 and {"k", "h"} & set(rule.get_params())], ids=repr
)
@pytest.mark.filterwarnings("ignore:No grid")
def test_coordinates_whose_squares_leave_the_floats_are_refused(rule, scale):
    X, y = np.random.default_rng(0).random((40, 2)), np.arange(40) % 2
    with pytest.raises(ValueError, match="Rescale X"):
        clone(rule).fit(scale * X, y)
    with pytest.raises(ValueError, match="Rescale X"):
        clone(rule).fit(X, y).predict(-1e200 * X)


def test_wrong_shapes_are_refused(case):
    rule, X, y = case
    with pytest.raises(ValueError, match="0 sample"):
        rule.fit(X[:0], y[:0])
    with pytest.raises(ValueError, match="inconsistent numbers of samples"):
        rule.fit(X, y[1:])
    with pytest.raises(ValueError, match="Reshape your data"):
        rule.fit(X[:, 0], y)
    rule.fit(X, y)
    with pytest.raises(ValueError, match=f"is expecting {X.shape[1]} features"):
        rule.predict(np.hstack([X, X]))


def test_nothing_is_answered_before_fitting(case):
    rule, X, _ = case
    for method in ("predict", "predict_proba", "weights", "neighbours"):
        if hasattr(rule, method):
            with pytest.raises(NotFittedError):
                getattr(rule, method)(X)


def test_a_column_of_decimal_commas_is_named(case):
    rule, X, y = case
    table = pd.DataFrame(X + 0.5).add_prefix("x")
    name, text = table.columns[-1], table[table.columns[-1]].to_csv(sep=";", decimal=",")
    misread = table.assign(**{name: pd.read_csv(io.StringIO(text), sep=";")[name]})
    message = f"Column '{name}' of X .*ll.read_table"
    for dtype in ("string", object, "category"):
        with pytest.raises(ValueError, match=message):
            rule.fit(misread.astype({name: dtype}), y)
    rule.fit(table, y)
    with pytest.raises(ValueError, match=message):
        rule.predict(misread)


@pytest.mark.filterwarnings("ignore:No grid")
def test_three_classes_are_learned_or_refused(case):
    rule, X, _ = case
    y = np.arange(40) % 3
    if get_tags(rule).classifier_tags.multi_class:
        assert rule.fit(X, y).classes_.tolist() == [0, 1, 2]
    else:
        with pytest.raises(ValueError, match="3 classes: keep two") as refusal:
            rule.fit(X, y)
        if isinstance(rule, ll.ERMClassifier):
            assert "OneVsRestClassifier" not in str(refusal.value)
        else:
            assert "OneVsRestClassifier" in str(refusal.value)
            assert set(OneVsRestClassifier(rule).fit(X, y).predict(X)) <= {0, 1, 2}


def test_a_measurement_is_refused_as_y(case):
    rule, X, _ = case
    with pytest.raises(ValueError, match="continuous"):
        rule.fit(X, X[:, 0] / 7)


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_a_failed_fit_leaves_the_rule_as_it_was(case, failure, monkeypatch):
    rule, X, y = case
    fitted = clone(rule).fit(X, y)
    expected = fitted.predict(X)

    def fail_after_validating(*arguments, **settings):
        validate_data(*arguments, **settings)
        raise failure

    with monkeypatch.context() as patch:
        patch.setattr(_base, "validate_data", fail_after_validating)
        for each in (rule, fitted):
            with pytest.raises(failure):
                each.fit(np.hstack([X, X]), 1 - y)
    with pytest.raises(NotFittedError):
        rule.predict(X)
    np.testing.assert_array_equal(fitted.predict(X), expected)


def test_a_column_of_dates_is_named(case):
    rule, X, y = case
    table = pd.DataFrame(X).add_prefix("x").assign(x0=pd.to_datetime(X[:, 0], unit="D"))
    with pytest.raises(ValueError, match="Column 'x0' of X does not hold numbers"):
        rule.fit(table, y)
