from itertools import product

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

from lecturelib.rules.neural_net import NeuralNetClassifier, initial_layers
from lecturelib.theory import pieces as counting
from lecturelib.theory.networks import ExplicitNetwork, approximating_network, tent_network
from lecturelib.theory.pieces import affine_pieces, kinks

GRID = np.linspace(0, 1, 2**13 + 1)


def test_sixteen_relus_miss_the_square_by_one_in_1024():
    net = approximating_network(np.square, 16)
    assert net.sizes == [1, 16, 1]
    assert abs(net(GRID) - GRID**2).max() == pytest.approx(0.0009765625, rel=1e-12)


def test_relus_interpolate_on_any_interval():
    knots, x = np.linspace(-2, 5, 12), 7 * GRID - 2
    net = approximating_network(lambda X: np.sin(X[:, 0]), 11, interval=(-2, 5))
    np.testing.assert_allclose(net(x[:, None]), np.interp(x, knots, np.sin(knots)), atol=1e-13)
    np.testing.assert_allclose(kinks(net, interval=(-2, 5)), knots[1:-1])


@pytest.mark.parametrize("k", [1, 2, 7])
def test_steps_attain_the_lipschitz_bound_on_a_line(k):
    net = approximating_network(lambda x: 3 * x, k, activation="step")
    assert abs(net(GRID) - 3 * GRID).max() == pytest.approx(3 / (2 * k))
    assert net.sizes == [1, k - 1, 1]


def test_a_constant_may_be_returned_as_one_number():
    assert approximating_network(lambda x: 2.5, 3)([0, 0.4, 1]).tolist() == [2.5] * 3


def test_a_step_is_zero_at_its_threshold():
    net = approximating_network(lambda x: x, 2, activation="step")
    assert net.hidden_activations([0.5, 0.51])[0].tolist() == [[0], [1]]


@pytest.mark.parametrize("k", [1, 2, 5, 10])
def test_the_tent_alternates_and_has_two_to_the_k_pieces(k):
    net, i = tent_network(k), np.arange(2**k + 1)
    assert net.sizes == [1, *[2] * k, 1]
    np.testing.assert_array_equal(net(i / 2**k), i % 2)
    np.testing.assert_array_equal(kinks(net), i[1:-1] / 2**k)
    assert affine_pieces(net) == 2**k


def test_five_tents_miss_the_square_by_four_to_the_minus_six():
    square = GRID - sum(tent_network(s)(GRID) / 4**s for s in range(1, 6))
    assert abs(square - GRID**2).max() == 0.000244140625


def test_128_changes_miss_seven_sixteenths_of_the_tents_1024_labels():
    labels = tent_network(10)(np.arange(1024) / 1024)
    # errors[v, s]: the fewest so far for a classifier now at value v after at most s changes.
    errors = np.zeros((2, 129))
    for label in labels:
        errors[:, 1:] = np.minimum(errors[:, 1:], errors[::-1, :-1])
        errors[1 - int(label)] += 1
    assert errors.min() / 1024 == 0.4375


def test_two_layers_of_width_181_cannot_follow_twenty_folds():
    # The widest m for which (2m)² pieces leave an error (n − 4·pieces)/(3n) of 1/6 or more.
    n = 2**10 * affine_pieces(tent_network(20), interval=(0, 2**-10))
    assert max(m for m in range(1, 999) if 6 * (n - 4 * (2 * m) ** 2) >= 3 * n) == 181


def test_two_step_units_beat_every_line_on_xor():
    corners, xor = np.array(list(product([0, 1], repeat=2))), np.array([0, 1, 1, 0])
    lines = np.array(list(product(range(-3, 4), repeat=3)))
    assert ((lines[:, 1:] @ corners.T + lines[:, :1] > 0) != xor).mean(axis=1).min() == 0.25
    net = ExplicitNetwork([([[1], [1]], [-0.5, -1.5]), ([[1, -1]], [0])], "step")
    np.testing.assert_array_equal(net(corners.sum(axis=1)), xor)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_network_bends_at_its_kinks_and_nowhere_else(seed):
    layers = initial_layers([1, *[7] * (1 + seed % 4), 1], random_state=seed)
    net, x = ExplicitNetwork(layers), 6 * GRID - 3
    ends = np.array([-3, *kinks(layers, interval=(-3, 3)), 3])
    np.testing.assert_allclose(np.interp(x, ends, net(ends)), net(x), atol=1e-12)
    assert (abs(np.diff(np.diff(net(ends)) / np.diff(ends))) > 1e-7).all()


@pytest.mark.parametrize(
    ("layers", "pieces"),
    [
        ([([[2]], [1])], 1),
        ([([[1], [-1]], [-0.3, 0.3]), ([[1, -1]], [0])], 1),
        ([([[1], [-1]], [-0.3, 0.3]), ([[1, 1]], [0])], 2),
        ([([[1], [1]], [0, -1]), ([[1, 1]], [0])], 1),
        ([([[1]], [-0.5]), ([[-1]], [0]), ([[1]], [0])], 1),
        ([([[1], [1]], [-0.5, -0.5 - 2**-52]), ([[1, -1]], [0])], 3),
        ([([[1], [1]], [0, -0.5]), ([[1, 1e-300]], [0])], 2),
    ],
    ids=["affine", "cancelling", "shared", "at the ends", "silenced", "close", "slight"],
)
def test_degenerate_kinks_are_counted_exactly(layers, pieces):
    assert affine_pieces(layers) == pieces


def test_rounding_adds_no_kinks_to_an_approximant():
    assert affine_pieces(approximating_network(lambda x: abs(x - 0.3), 30)) == 2


def test_a_trained_classifier_has_a_piece_for_each_pattern_of_active_units():
    x = np.linspace(-1, 1, 100)[:, None]
    net = NeuralNetClassifier(hidden=(6, 6), learning_rate=0.01, epochs=30, random_state=0)
    net.fit(x, abs(x[:, 0]) < 0.5)
    active = np.hstack(net.hidden_activations(np.linspace(-1, 1, 100_001)[:, None])) > 0
    assert affine_pieces(net, interval=(-1, 1)) == 1 + np.diff(active, axis=0).any(axis=1).sum() > 3


def test_too_many_pieces_are_refused(monkeypatch):
    monkeypatch.setattr(counting, "MAX_PIECES", 64)
    assert affine_pieces(tent_network(6)) == 64
    with pytest.raises(ValueError, match="more than 64 pieces"):
        affine_pieces(tent_network(40))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tent_network(0), "k must be"),
        (lambda: tent_network(1)(np.zeros((3, 2))), "x must have shape"),
        (lambda: approximating_network(np.sin, 3, interval=(1, 0)), "interval must be"),
        (lambda: approximating_network(np.sin, 3, activation="tanh"), "'relu', 'step'"),
        (lambda: approximating_network(lambda x: x[1:], 3), "f must return"),
        (lambda: approximating_network(lambda x: x * np.nan, 3), "f contains NaN"),
        (lambda: kinks(approximating_network(np.sin, 3, activation="step")), "activation 'relu'"),
        (lambda: kinks(initial_layers([2, 3, 1])), "one input to one output"),
        (lambda: kinks([([[np.inf]], [0])]), "finite"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_unfitted_classifier_is_refused():
    with pytest.raises(NotFittedError):
        kinks(NeuralNetClassifier())


def test_a_million_relus_keep_their_bound():
    x = np.random.default_rng(0).random(30)
    assert abs(approximating_network(np.sin, 10**6)(x) - np.sin(x)).max() < 1e-12 / 8 + 1e-14


def test_a_network_at_no_points():
    assert tent_network(2)([]).shape == (0,)
