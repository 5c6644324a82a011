import numpy as np
import pytest

from lecturelib.rules._trees import spatial_order

LAWS = {
    "even": lambda rng, n: rng.random((n, 2)),
    "far clusters": lambda rng, n: 1e9 * rng.integers(2, size=(n, 1)) + rng.random((n, 2)),
    "one outlier": lambda rng, n: np.vstack([rng.random((n - 1, 2)), [1e12, 1e12]]),
    "a constant column": lambda rng, n: np.column_stack([rng.random(n), np.ones(n)]),
    "subnormal": lambda rng, n: 1e-315 * rng.random((n, 2)),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("draw", LAWS.values(), ids=LAWS)
def test_every_row_comes_once_and_beside_a_near_one(draw):
    rows = draw(np.random.default_rng(0), 20_000)
    order = spatial_order(rows)
    np.testing.assert_array_equal(np.sort(order), np.arange(len(rows)))
    before, after = (abs(np.diff(each, axis=0)).max(axis=1) for each in (rows, rows[order]))
    assert np.quantile(after, 0.25) < np.quantile(before, 0.25) / 4


def test_near_means_near_in_the_units_of_the_data():
    rows = np.random.default_rng(0).random((20_000, 2)) * [1e4, 1]
    groups = rows[spatial_order(rows), 0].reshape(-1, 400)
    # On this thin strip, 400 consecutive rows span about 200.
    assert np.median(np.ptp(groups, axis=1)) < 400
