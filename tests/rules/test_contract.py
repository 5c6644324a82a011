"""Every rule behaves as a scikit-learn classifier."""

import importlib
import inspect
import pickle
import pkgutil

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_blobs
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import lecturelib as ll
from lecturelib import rules
from lecturelib.rules._base import Rule

pytestmark = [
    pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning"),
    pytest.mark.filterwarnings("ignore:.*empty ball or cell", "ignore:No grid"),
]

# Each rule with a setting to search over.
SEARCHES = [
    (ll.KNNClassifier(), "k", [1, 7]),
    (ll.KernelClassifier(), "h", ["auto", 0.5]),
    (ll.KernelClassifier(kernel="gaussian"), "h", ["auto", 0.5]),
    (ll.KernelClassifier(kernel="epanechnikov"), "h", ["auto", 0.5]),
    (ll.HistogramClassifier(), "h", ["auto", 0.5]),
    (ll.PlugInClassifier(LinearRegression()), "regressor__fit_intercept", [False, True]),
    (ll.ERMClassifier(), "family", ["stumps", "halfplanes"]),
    (ll.Perceptron(max_updates=500), "max_updates", [1, 500]),
    (ll.NeuralNetClassifier(epochs=10, learning_rate=0.02, random_state=0), "hidden", [(4,), (8,)]),
    (ll.SequentialSelfTraining(), "h", ["auto", 0.5]),
]
RULES = [rule for rule, _, _ in SEARCHES]
X, Y = make_blobs(90, centers=[[2, 2], [6, 5]], random_state=0)


def expected_failures(rule):
    if isinstance(rule, ll.SequentialSelfTraining):
        return {"check_classifiers_classes": "−1 marks an unlabelled row, so it cannot be a class"}
    return {}


@parametrize_with_checks(RULES, expected_failed_checks=expected_failures)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_no_rule_is_left_out():
    modules = pkgutil.walk_packages(rules.__path__, "lecturelib.rules.")
    defined = {
        value
        for module in modules
        if "._" not in module.name
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, type) and issubclass(value, Rule) and value.__module__ == module.name
    }
    assert {rule for rule in defined if not inspect.isabstract(rule)} == {
        type(rule) for rule in RULES
    }


@pytest.mark.parametrize(("rule", "setting", "values"), SEARCHES, ids=map(repr, RULES))
def test_grid_search_over_a_pipeline(rule, setting, values):
    pipeline = make_pipeline(StandardScaler(), rule)
    name = f"{pipeline.steps[-1][0]}__{setting}"
    search = GridSearchCV(pipeline, {name: values}, cv=3, error_score="raise").fit(X, Y)
    by_hand = cross_val_score(clone(pipeline).set_params(**search.best_params_), X, Y, cv=3)
    assert search.best_score_ == pytest.approx(by_hand.mean())
    assert search.best_score_ > 0.85


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_a_clone_and_a_pickle_predict_alike(rule):
    fitted = clone(rule).fit(X[:60], Y[:60])
    assert not hasattr(clone(fitted), "classes_")
    for copy in (pickle.loads(pickle.dumps(fitted)), clone(fitted).fit(X[:60], Y[:60])):
        np.testing.assert_array_equal(copy.predict(X), fitted.predict(X))
