"""The parts of the network: activations, losses, gradients and optimisers."""

import numpy as np
import pytest
from sklearn.metrics import log_loss

from lecturelib.rules.neural_net import (
    ACTIVATIONS,
    backpropagate,
    flatten,
    forward,
    initial_layers,
    mean_loss,
    unflatten,
)
from lecturelib.rules.neural_net.losses import LOSSES
from lecturelib.rules.neural_net.optimizers import OPTIMIZERS


@pytest.mark.parametrize("outputs", [1, 3])
@pytest.mark.parametrize("depth", range(5))
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_gradient_matches_finite_differences(activation, loss, depth, outputs):
    rng = np.random.default_rng(depth)
    sizes, settings = [3, *[5, 4, 6, 4][:depth], outputs], {"activation": activation, "loss": loss}
    X, labels = rng.normal(size=(9, 3)), rng.integers(max(outputs, 2), size=9)
    y = labels if outputs == 1 else np.eye(outputs)[labels]
    layers = initial_layers(sizes, activation=activation, random_state=rng)
    theta, h = flatten(layers), 1e-5

    def at(theta):
        return mean_loss(unflatten(theta, sizes), X, y, **settings)

    differences = [(at(theta + e) - at(theta - e)) / (2 * h) for e in h * np.eye(len(theta))]
    gradient = backpropagate(layers, X, y, **settings)
    assert all(dW.any() for dW, _ in gradient)
    np.testing.assert_allclose(flatten(gradient), differences, rtol=1e-6, atol=1e-10)


def test_activations_are_the_functions_that_they_name():
    z = np.array([-np.log(3), 0, 1])
    expected = {
        "logistic": [1 / 4, 1 / 2, np.e / (1 + np.e)],
        "arctan": [np.angle(1 - np.log(3) * 1j), 0, np.pi / 4],
        "tanh": [-4 / 5, 0, (np.e**2 - 1) / (np.e**2 + 1)],
        "relu": [0, 0, 1],
    }
    for name, activation in ACTIVATIONS.items():
        np.testing.assert_allclose(activation.function(z), expected[name])


@pytest.mark.parametrize(
    ("z", "y", "p"),
    [([[np.log(3)]], [[0]], [[0.75]]), (np.log([[1, 2, 5]]), [[0, 1, 0]], [[1 / 8, 2 / 8, 5 / 8]])],
)
def test_losses_are_the_functions_that_they_name(z, y, p):
    z, y, p = map(np.array, (z, y, p))
    assert LOSSES["squared"].function(z, y) == pytest.approx(((p - y) ** 2).sum())
    assert LOSSES["log"].function(z, y) == pytest.approx(log_loss([1, 0], [1 / 4, 3 / 4]))


def test_log_loss_is_right_where_the_probability_underflows():
    function = LOSSES["log"].function
    assert function(np.array([[-2000.0], [2000.0]]), np.ones((2, 1))).tolist() == [2000, 0]
    assert function(np.array([[0.0, 2000.0, 0.0]]), np.eye(3)[:1]) == 2000


def test_two_hidden_units_compute_xor():
    layers = [(np.ones((2, 2)), np.array([0, -1])), (np.array([[1, -2]]), np.zeros(1))]
    _, z = forward(layers, np.array([[0, 0], [0, 1], [1, 0], [1, 1]]))
    assert z[-1].ravel().tolist() == [0, 1, 1, 0]


def test_initial_weights_keep_the_scale_through_ten_relu_layers():
    X = np.random.default_rng(0).normal(size=(50, 300))
    _, z = forward(initial_layers([300] * 11, random_state=1), X)
    assert all(0.5 < sums.std() < 2 for sums in z)


def test_unflatten_names_a_wrong_length():
    with pytest.raises(ValueError, match="theta must be a vector of 3 numbers"):
        unflatten(np.zeros(4), [2, 1])


def test_initial_layers_state_their_limit():
    with pytest.raises(ValueError, match="10,000,100,000 weights; the limit is 100,000,000"):
        initial_layers([10**5, 10**5])


def closed_form_direction(name, gradients):
    age = np.arange(len(gradients))[::-1]
    if name == "adam":
        m = 0.1 * 0.9**age @ gradients / (1 - 0.9 ** len(age))
        v = 0.001 * 0.999**age @ gradients**2 / (1 - 0.999 ** len(age))
        return m / (np.sqrt(v) + 1e-8)
    return 0.9**age @ gradients if name == "momentum" else gradients[-1]


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_optimizer_follows_its_formula(name):
    gradients = np.random.default_rng(0).normal(size=(20, 4)) * [1, 1e3, 1e-8, 0]
    optimizer = OPTIMIZERS[name]()
    for t, gradient in enumerate(gradients, start=1):
        expected = closed_form_direction(name, gradients[:t])
        np.testing.assert_allclose(optimizer.direction(gradient), expected, rtol=1e-10)
