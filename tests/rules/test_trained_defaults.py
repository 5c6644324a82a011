"""With no arguments, ERM, the perceptron and the network keep up with scikit-learn's peers."""

from functools import cache

import numpy as np
import pytest
from sklearn import datasets
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Perceptron
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier

import lecturelib as ll

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.filterwarnings("ignore:The perceptron did not converge"),
    pytest.mark.filterwarnings("ignore:Stochastic Optimizer"),
]

BITS = np.random.default_rng(0).integers(2, size=(1000, 5))
TABLES = {
    "iris": datasets.load_iris(return_X_y=True),
    "wine": datasets.load_wine(return_X_y=True),
    "breast cancer": datasets.load_breast_cancer(return_X_y=True),
    "digits": datasets.load_digits(return_X_y=True),
    "bits": (BITS, BITS[:, 0]),
}
RULES = {
    "erm": (ll.ERMClassifier(), DecisionTreeClassifier(max_depth=1, random_state=0)),
    "perceptron": (ll.Perceptron(), Perceptron()),
    "network": (ll.NeuralNetClassifier(random_state=0), MLPClassifier(random_state=0)),
}


@cache
def error(rule, table, n, *, scaled, binary):
    X, y = TABLES[table]
    train, test, labels, truth = train_test_split(
        scale(X) if scaled else X, 2 * y > y.max() if binary else y, train_size=n, random_state=0
    )
    return 1 - rule.fit(train, labels).score(test, truth)


@pytest.mark.parametrize(("n", "scaled"), [(50, False), (100, False), (100, True)])
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", RULES)
def test_raw_or_scaled_a_default_is_near_its_peer_on_scaled_data(name, table, n, scaled):
    (rule, peer), binary = RULES[name], name != "network"
    ours = error(rule, table, n, scaled=scaled, binary=binary)
    assert ours <= error(peer, table, n, scaled=True, binary=binary) + 0.07
    assert ours < error(DummyClassifier(), table, n, scaled=False, binary=binary)
