import pickle

import numpy as np
import pytest
from scipy.stats import binom

from lecturelib.rules.histogram import HistogramClassifier

pytestmark = pytest.mark.filterwarnings("ignore:.*empty ball or cell")


@pytest.mark.parametrize(("d", "h"), [(1, 0.1), (2, 0.5), (3, 1)])
def test_equals_a_comparison_of_every_pair_of_cells(d, h):
    rng = np.random.default_rng(d)
    (X, queries), y = rng.normal(size=(2, 300, d)).round(1), rng.integers(3, size=300)
    together = (np.floor(queries / h)[:, None] == np.floor(X / h)).all(axis=2)
    assert not together.any(axis=1).all()
    together[~together.any(axis=1)] = True
    rule = HistogramClassifier(h=h).fit(X, y)
    weights = together / together.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(rule.weights(queries).toarray(), weights)
    np.testing.assert_array_equal(rule.predict(queries), (together @ np.eye(3)[y]).argmax(axis=1))


@pytest.mark.parametrize("d", [1, 2, 3])
def test_auto_is_the_side_that_best_predicts_each_label_from_the_others(d):
    rng = np.random.default_rng(d)
    X = rng.normal(size=(150, d))
    labels = np.eye(3)[np.digitize(X[:, 0] + rng.normal(size=150) / 3, [-0.6, 0.6])]

    def error(h):
        others = (np.floor(X / h)[:, None] == np.floor(X / h)).all(axis=2) & ~np.eye(
            150, dtype=bool
        )
        others[~others.any(axis=1)] = True
        return ((others @ labels / others.sum(axis=1, keepdims=True) - labels) ** 2).sum()

    expected = min(np.ptp(X, axis=0).max() / 2 ** (np.arange(40) / 4), key=error)
    assert HistogramClassifier().fit(X, labels.argmax(axis=1)).h_ == pytest.approx(expected)


def test_auto_shrinks_while_its_cells_hold_more_points():
    x, chance = np.random.default_rng(0).random((2, 30_000))
    y = chance < np.sin(5 * x) ** 2
    small, large = (HistogramClassifier().fit(x[:n, None], y[:n]).h_ for n in (300, 30_000))
    # For a smooth η the best side is of order n^(−1/3), and 100^(1/3) is 4.6.
    assert 2 < small / large < 10


def test_cells_are_closed_on_the_left_and_zero_has_one_cell():
    rule = HistogramClassifier(h=1).fit([[-0.5], [0.0], [1.5]], ["a", "b", "c"])
    assert rule.predict([[-1], [-1e-9], [-0.0], [0.999], [1]]).tolist() == list("aabbc")


def test_cell_numbers_may_exceed_every_integer():
    X = [[1e30], [2e30], [-1e30]]
    assert HistogramClassifier(h=1).fit(X, [0, 1, 2]).predict(X).tolist() == [0, 1, 2]


def test_in_64_dimensions_the_size_is_that_of_the_sample():
    X, y = np.random.default_rng(0).normal(size=(2000, 64)), np.arange(2000) % 2
    rule = HistogramClassifier(h=0.1).fit(X, y)
    assert len(pickle.dumps(rule)) < 1.2 * X.nbytes
    np.testing.assert_array_equal(rule.predict(X), y)


def test_expected_risk_with_four_cells_and_twenty_points():
    # X is uniform and η(x) = x, so a label in a cell is 1 with probability η(centre).
    # The value with class 0 in empty cells is corrected to the majority of the other cells.
    n, centres = 20, np.arange(1, 8, 2) / 8
    majority = binom.sf(n // 2, n, (centres.sum() - centres) / 3)
    expected = 0.298858860660775 + (3 / 4) ** n * np.mean(majority * (1 - 2 * centres))

    # A cell's decision depends only on its own counts and, when empty, on the others' total.
    risk, counts = 0.0, np.arange(n + 1)
    decide = HistogramClassifier(h=1 / 4)
    for inside in counts:
        for ones in range(inside + 1 if inside else n + 1):
            X = np.where(counts[:n] < inside, 0.1, 0.9)[:, None]
            says_one = decide.fit(X, counts[:n] < ones).predict([[0.1], X[0]])[0]
            if inside:
                chance = binom.pmf(ones, inside, centres)
            else:
                chance = binom.pmf(ones, n, (centres.sum() - centres) / 3)
            loss = 1 - centres if says_one else centres
            risk += binom.pmf(inside, n, 1 / 4) * np.mean(chance * loss)
    assert risk == pytest.approx(expected, rel=1e-12)
