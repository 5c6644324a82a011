"""Self-training against its definition, and on the law for which it was made."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn import config_context

import lecturelib as ll

pytestmark = pytest.mark.filterwarnings("ignore:.*unlabelled rows stay -1")


def literal(X, y, h):
    """The definition, recounted from nothing at every step and compared in exact fractions."""
    in_ball = cdist(X, X) <= h
    counts = in_ball[:, y == -1].sum(axis=1)
    labels, order, confidences = y.copy(), [], []
    while True:
        votes = in_ball.astype(int) @ (labels[:, None] == np.arange(y.max() + 1))
        shares = {
            i: Fraction(int(votes[i].max()), int(votes[i].sum()))
            for i in np.flatnonzero((labels == -1) & votes.any(axis=1))
        }
        if not shares:
            return labels, order, confidences, counts
        _, _, minus_row = max((share, counts[i], -i) for i, share in shares.items())
        labels[-minus_row] = votes[-minus_row].argmax()
        order.append(-minus_row)
        confidences.append(float(shares[-minus_row]))


def normal(rng, n, d):
    X = rng.normal(size=(n, d))
    return X, np.quantile(cdist(X, X), rng.uniform(0.04, 0.6))


def lattice(rng, n, d):
    """Many pairs at distance exactly h, including radii such as √3 whose square rounds down."""
    X = rng.integers({1: 25, 2: 7, 5: 3}[d], size=(n, d))
    return X.astype(float), np.sqrt(rng.choice([1, 2, 3, 4, 6, 9]))


def decimal_lattice(rng, n, d):
    """Distances that should equal h fall a rounding error to either side of it."""
    X, h = lattice(rng, n, d)
    return X * 0.1 + 0.7, h * 0.1


def duplicates(rng, n, d):
    X = rng.normal(size=(n // 4, d))[rng.integers(n // 4, size=n)]
    distances = np.unique(cdist(X, X))[1:]
    return X, rng.choice(distances[: len(distances) // 2 + 1])


def seeded(rng, n, classes):
    y = np.full(n, -1)
    seeds = classes + rng.integers(6)
    y[rng.choice(n, seeds, replace=False)] = np.arange(seeds) % classes
    return y


def assert_literal_on_both_paths(X, y, h):
    labels, order, confidences, counts = literal(X, y, h)
    for mebibytes in (1024, 0):  # the balls are kept, or searched for each time
        with config_context(working_memory=mebibytes):
            rule = ll.SequentialSelfTraining(h=h).fit(X, y)
        assert rule.order_.tolist() == order
        assert rule.transduction_.tolist() == labels.tolist()
        assert rule.confidence_.tolist() == confidences
        assert rule.ball_counts_.tolist() == counts.tolist()


@pytest.mark.parametrize("d", [1, 2, 5])
@pytest.mark.parametrize("points", [normal, lattice, decimal_lattice, duplicates])
def test_equals_the_literal_form(points, d):
    for seed in range(12):
        rng = np.random.default_rng([seed, d])
        n = rng.integers(16, 70)
        X, h = points(rng, n, d)
        assert_literal_on_both_paths(X, seeded(rng, n, classes=[2, 2, 3, 5][seed % 4]), h)


@pytest.mark.parametrize("h", [1, np.sqrt(2), np.sqrt(5)])
def test_equals_the_literal_form_when_balls_are_a_small_part_of_the_sample(h):
    rng = np.random.default_rng(0)
    X = rng.integers(18, size=(350, 2)).astype(float)
    assert_literal_on_both_paths(X, seeded(rng, 350, classes=3), h)


def test_mirrored_votes_are_equally_confident():
    # In floating point 1 − 1/3 > 2/3, which would put the last row first.
    X = np.array([[0.0]] * 3 + [[10.0]] * 3 + [[0.0], [10.0]])
    rule = ll.SequentialSelfTraining(h=1).fit(X, [1, 1, 0, 0, 0, 1, -1, -1])
    assert rule.order_.tolist() == [6, 7]
    assert rule.transduction_[6:].tolist() == [1, 0]


@pytest.mark.filterwarnings("ignore:No valley")
def test_auto_radius_is_the_median_distance_to_the_root_n_th_neighbour():
    rng = np.random.default_rng(0)
    for n, k, tolerance in [(101, 11, 1e-12), (2500, 50, 0.02)]:
        X = rng.normal(size=(n, 2))
        expected = np.median(np.partition(cdist(X, X), k)[:, k])
        rule = ll.SequentialSelfTraining().fit(X, seeded(rng, n, classes=2))
        assert rule.h_ == pytest.approx(expected, rel=tolerance)


@pytest.mark.filterwarnings("ignore:.*too small for h='auto'")
def test_auto_radius_is_positive_among_duplicates():
    X = [[0.0]] * 14 + [[0.25], [0.5]]
    assert ll.SequentialSelfTraining().fit(X, [0] + [-1] * 14 + [1]).h_ == 0.375
    assert ll.SequentialSelfTraining().fit([[3]] * 4, [0, 1, 1, -1]).transduction_[3] == 1


def test_unreached_rows_take_the_nearest_label_given_or_assigned():
    # Row 4 is nearest to the seed of class 1, but nearer still to row 2. Row 5 is as far from
    # row 0 as from row 3.
    X = [[0, 0], [1, 0], [2, 0], [0, 4], [5, 3], [-5, 2]]
    rule = ll.SequentialSelfTraining(h=1, unreached="nearest").fit(X, [0, -1, -1, 1, -1, -1])
    assert rule.transduction_.tolist() == [0, 0, 0, 1, 0, 0]
    assert rule.order_.tolist() == [1, 2]


def test_new_points_get_the_vote_of_the_labelled_rows_in_their_ball():
    rng = np.random.default_rng(1)
    X = np.vstack([rng.uniform(size=(200, 2)), [[9, 9]]])
    y = np.append(seeded(rng, 200, classes=3), -1)
    queries = np.vstack([rng.uniform(size=(50, 2)), [[9, 9]]])
    rule = ll.SequentialSelfTraining(h=0.2).fit(X, y)
    weights = (cdist(queries, X) <= 0.2).astype(int)
    weights[-1] = 1  # its ball holds only an unreached row, so it counts as empty
    votes = weights @ (rule.transduction_[:, None] == np.arange(3))
    np.testing.assert_allclose(rule.predict_proba(queries), votes / votes.sum(1, keepdims=True))
    assert rule.predict(queries).tolist() == votes.argmax(axis=1).tolist()


def sine_sample(rng, frequency, l=2400):
    """Uniform on the square, three times sparser within 0.15 of the curve; one seed a class."""
    t = np.linspace(-1, 1, 1001)
    curve = KDTree(np.column_stack([t, np.sin(frequency * t) / 2]))
    inside, outside, spare = (rng.uniform(-1, 1, size=(n, 2)) for n in (l // 3, l, 200))

    def is_near(points, distance):
        return np.isfinite(curve.query(points, distance_upper_bound=distance)[0])

    def side(points):
        return (points[:, 1] > np.sin(frequency * points[:, 0]) / 2).astype(int)

    far = spare[~is_near(spare, 0.3)]
    seeds = [far[side(far) == label][0] for label in (0, 1)]
    X = np.vstack([seeds, inside[is_near(inside, 0.15)], outside[~is_near(outside, 0.15)]])
    return X, side(X)


@pytest.mark.parametrize(("frequency", "bound"), [(4, 0.02), (8, 0.06)])
def test_mean_error_on_the_sine_examples(frequency, bound):
    errors = []
    for seed in range(50):
        X, truth = sine_sample(np.random.default_rng(seed), frequency)
        y = np.where(np.arange(len(X)) < 2, truth, -1)
        labels = ll.SequentialSelfTraining(h=0.148).fit(X, y).transduction_
        errors.append(np.mean(labels[2:] != truth[2:]))
    assert np.mean(errors) <= bound
