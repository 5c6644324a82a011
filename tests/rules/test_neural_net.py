import tracemalloc
import warnings

import numpy as np
import pytest
from sklearn.datasets import load_digits, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturelib.models import moons, normals, rings
from lecturelib.rules.neural_net import ACTIVATIONS, NeuralNetClassifier, flatten, mean_loss
from lecturelib.rules.neural_net.losses import LOSSES

short_run = pytest.mark.filterwarnings("ignore:Training diverged or did not converge")


@pytest.fixture(autouse=True)
def warnings_are_errors(request):
    if not request.node.get_closest_marker("filterwarnings"):
        warnings.simplefilter("error")


X, Y = make_moons(200, noise=0.2, random_state=0)


def network(**settings):
    return NeuralNetClassifier(**{"epochs": 30, "random_state": 0, **settings})


def test_defaults_reach_96_percent_on_digits():
    train, test, labels, truth = train_test_split(*load_digits(return_X_y=True), random_state=0)
    rule = make_pipeline(StandardScaler(), NeuralNetClassifier(random_state=0))
    assert rule.fit(train, labels).score(test, truth) >= 0.96


def test_defaults_come_within_two_hundredths_of_the_bayes_risk():
    model = moons()
    sample = model.sample(2000, random_state=0)
    net, linear = NeuralNetClassifier(random_state=0), LogisticRegression()
    assert model.risk(net.fit(*sample)) < model.bayes_risk() + 0.02
    assert model.risk(linear.fit(*sample)) > model.bayes_risk() + 0.02


@pytest.mark.parametrize("classes", [2, 3])
def test_no_hidden_layer_is_logistic_regression(classes):
    y = np.random.default_rng(0).integers(classes, size=len(X))
    net = network(hidden=(), optimizer="momentum", learning_rate=0.5, batch_size=999, epochs=400)
    # scikit-learn 1.10 renames C, and 1.6 knows no other name for it.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        expected = LogisticRegression(C=1e12, tol=1e-10).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(net.fit(X, y).predict_proba(X), expected, atol=1e-5)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_activation_and_loss_learns_xor(activation, loss):
    corners, xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    net = network(hidden=(8,), activation=activation, loss=loss, learning_rate=0.05, epochs=300)
    assert net.fit(corners, xor).predict(corners).tolist() == xor
    assert not net.diverged_


@short_run
def test_a_snapshot_is_the_network_that_a_shorter_run_gives():
    past, short = network(snapshots=[7]).fit(X, Y).at_epoch(7), network(epochs=7).fit(X, Y)
    np.testing.assert_array_equal(past.predict_proba(X), short.predict_proba(X))
    np.testing.assert_array_equal(past.hidden_activations(X), short.hidden_activations(X))
    np.testing.assert_array_equal(past.loss_history_, short.loss_history_)


@short_run
def test_loss_history_is_the_loss_of_each_snapshot_from_the_untrained_one():
    net = network(epochs=4, snapshots=range(5)).fit(X, Y)
    losses = [log_loss(Y, net.at_epoch(epoch).predict_proba(X)) for epoch in range(5)]
    np.testing.assert_allclose(net.loss_history_, losses)
    untrained = network(epochs=1, learning_rate=1e-300).fit(X, Y)
    np.testing.assert_array_equal(flatten(net.at_epoch(0).layers_), flatten(untrained.layers_))
    with pytest.raises(ValueError, match=r"kept, \[0, 1, 2, 3, 4\]; got 5"):
        net.at_epoch(5)


def test_hidden_activations_follow_the_definition():
    net = network(hidden=(3, 2), activation="tanh", learning_rate=0.01).fit(X, Y)
    (W1, b1), (W2, b2), _ = net.layers_
    first, second = net.hidden_activations(X[:1])
    np.testing.assert_allclose(first[0], np.tanh(W1 @ X[0] + b1))
    np.testing.assert_allclose(second[0], np.tanh(W2 @ first[0] + b2))


@short_run
def test_a_tie_gives_the_first_class():
    net = network(hidden=(), epochs=1).fit(X, np.array(["a", "b"])[Y])
    net.layers_ = [(np.array([[1.0, 0.0]]), np.zeros(1))]
    assert net.predict([[0, 5], [0.1, 5]]).tolist() == ["a", "b"]


def test_one_class_has_probability_one():
    net = network(epochs=1).fit(X, np.ones(len(X)))
    assert net.predict_proba(X[:2]).tolist() == [[1], [1]]
    assert net.predict(X[:2]).tolist() == [1, 1]


@pytest.mark.parametrize("source", [int, np.random.default_rng, np.random.RandomState])
@short_run
def test_the_seed_decides_the_run(source):
    a, b, c = (network(epochs=2, random_state=source(s)).fit(X, Y).layers_ for s in (1, 1, 2))
    assert (flatten(a) == flatten(b)).all()
    assert (flatten(a) != flatten(c)).all()


@short_run
def test_prediction_does_not_hold_every_activation_at_once():
    net, queries = network(hidden=(200,), epochs=1).fit(X, Y), np.zeros((20_000, 2))
    tracemalloc.start()
    net.predict(queries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * 200 * 8 / 10


@pytest.mark.parametrize("hidden", [(), (8,), (32, 32)])
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_inputs_scaled_by_a_million_are_reported(activation, loss, hidden):
    net = network(
        hidden=hidden, activation=activation, loss=loss, optimizer="sgd", learning_rate=0.1
    )
    with pytest.warns(ConvergenceWarning, match="diverged.*Standardise X.*learning_rate"):
        net.fit(1e6 * X, Y)
    assert net.diverged_
    assert np.isfinite(net.predict_proba(1e6 * X)).all()


@pytest.mark.parametrize(
    ("scale", "settings", "symptom"),
    [
        (1e6, {"optimizer": "sgd", "learning_rate": 1e100}, "overflowed in epoch 1"),
        (1e6, {}, "times that of a constant"),
        (1, {"learning_rate": 3}, "are dead"),
        (1e6, {"activation": "tanh"}, "layer 1 are saturated"),
        (1e-9, {}, "every point the same"),
        (1, {"activation": "logistic", "hidden": (8,) * 8, "epochs": 5}, "every point the same"),
    ],
)
def test_each_kind_of_failure_is_named(scale, settings, symptom):
    with pytest.warns(ConvergenceWarning, match=symptom):
        net = network(**settings).fit(scale * X, Y)
    assert np.isfinite(net.loss_history_).all()


@pytest.mark.parametrize("seed", [1, 4, 5, 7, 8, 9])  # 200 epochs leave these far from L*
def test_the_default_schedule_suits_a_small_sample(seed):
    model = normals()
    net = NeuralNetClassifier(hidden=(), random_state=seed)
    assert model.risk(net.fit(*model.sample(100, random_state=seed))) < model.bayes_risk() + 0.04


def test_the_default_schedule_is_no_longer_on_a_large_sample():
    net = NeuralNetClassifier(batch_size=40, snapshots=[200], random_state=0).fit(X, Y)
    assert len(net.loss_history_) == 201


def test_the_default_schedule_ignores_units_and_its_layers_act_on_x_itself():
    moved = np.column_stack([X * [1e6, 1e-6] + [3e7, -1], np.full(len(X), 0.1)])
    plain = network(epochs="auto").fit(np.column_stack([X, 0 * Y]), Y)
    net = network(epochs="auto").fit(moved, Y)
    np.testing.assert_allclose(net.loss_history_, plain.loss_history_, rtol=1e-4)
    moved[:, 2] = 99
    assert mean_loss(net.layers_, moved, Y) == pytest.approx(net.loss_history_[-1])


@pytest.mark.parametrize(
    ("hidden", "epochs"), [((), 1), ((), 200), ((1,), 50), ((2,), 200), ((3,), 200), ((32, 32), 2)]
)
def test_a_short_run_is_good_or_says_so(hidden, epochs):
    model = normals()
    for seed in range(10, 25):
        net = network(hidden=hidden, epochs=epochs, random_state=seed)
        with warnings.catch_warnings(record=True, action="always") as caught:
            net.fit(*model.sample(100, random_state=seed))
        assert net.diverged_ == bool(caught)
        assert caught or model.risk(net) < model.bayes_risk() + 0.05


def test_a_network_with_no_live_unit_says_so():
    with pytest.warns(ConvergenceWarning, match="dead"):
        network(hidden=(2,), epochs="auto").fit(*normals().sample(100, random_state=0))


def test_a_line_is_told_when_it_is_no_better_than_a_constant_but_not_when_it_is_only_a_line():
    line = network(hidden=(), learning_rate=0.05, epochs=100)
    assert not line.fit(X, Y).diverged_
    with pytest.warns(ConvergenceWarning, match="no better than a constant"):
        line.fit(*rings().sample(200, random_state=0))


def test_labels_that_are_pure_noise_are_not_called_divergence():
    assert not network().fit(X, np.random.default_rng(0).permutation(Y)).diverged_


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"activation": "sigmoid"}, "activation must be one of 'logistic', 'arctan'"),
        ({"loss": "hinge"}, "loss must be one of 'log', 'squared'"),
        ({"optimizer": "lbfgs"}, "optimizer must be one of 'sgd'"),
        ({"hidden": 32}, r"hidden must list.*\(32,\)"),
        ({"hidden": (4, 0)}, "width in hidden"),
        ({"learning_rate": np.nan}, "learning_rate"),
        ({"epochs": 2.5}, "epochs"),
        ({"batch_size": 0}, "batch_size"),
        ({"snapshots": True}, "snapshots must list epochs"),
        ({"snapshots": [31]}, "from 0 to 30"),
        ({"epochs": "many"}, 'epochs, unless "auto", must be'),
        ({"epochs": 10**9}, "the limit is 1,000,000"),
        ({"hidden": (10**5, 10**5)}, "10,000,500,001 weights.*the limit is 2 GB"),
        ({"hidden": np.array([10**10, 10**10])}, "the limit is 2 GB"),
        ({"hidden": (10**6,)}, "the limit is 2 GB"),
        ({"hidden": range(1, 10**9)}, "the limit is 1,000"),
        ({"hidden": (999, 999), "epochs": 999, "snapshots": range(999)}, "fewer snapshots"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        network(**settings).fit(X, Y)
