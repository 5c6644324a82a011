import math

import numpy as np
import pytest
from scipy import stats

from lecturelib.theory.concentration import hoeffding_bound, vc_bound
from lecturelib.theory.shattering import shatter_coefficient


def binomial_tail(n, risk, eps):
    counts = np.arange(n + 1)
    return stats.binom.pmf(counts, n, risk)[abs(counts - n * risk) > n * eps + 1e-9].sum()


def test_hoeffding_beside_the_exact_binomial_tail():
    assert hoeffding_bound(100, 0.1) == pytest.approx(0.270670566473225, rel=1e-13)
    assert binomial_tail(100, 0.3, 0.1) == pytest.approx(0.021385615482581, rel=1e-12)


def test_hoeffding_bounds_the_worst_of_independent_classifiers():
    rng = np.random.default_rng(0)
    for _ in range(200):
        n, size, eps = rng.integers(1, 300), rng.integers(1, 50), rng.uniform(0, 0.3)
        exact = 1 - (1 - binomial_tail(n, rng.random(), eps)) ** size
        assert exact <= hoeffding_bound(n, eps, size)


def test_the_exact_deviation_over_half_lines_is_just_under_the_bound_for_one_classifier():
    exact = stats.kstwo.sf(0.1, 100)
    assert exact == pytest.approx(0.25269275700639, rel=1e-9)
    assert 0.9 < exact / hoeffding_bound(100, 0.1) < 1
    assert exact < vc_bound(100, 0.1, shatter_coefficient("halflines", 100))


def test_sample_size_for_a_finite_class():
    assert hoeffding_bound(2120, 0.05, size=1000) <= 0.05 < hoeffding_bound(2119, 0.05, size=1000)


def test_vc_radius_of_halfplanes():
    shatter = shatter_coefficient("halfplanes", 100_000)
    assert vc_bound(100_000, 0.0948278688915014, shatter) == pytest.approx(0.05, rel=1e-12)


def test_vc_sample_size_for_intervals():
    before, at = (vc_bound(n, 0.1, shatter_coefficient("intervals", n)) for n in (86_799, 86_800))
    assert at <= 0.05 < before


def test_classes_too_large_for_a_float():
    eps = math.sqrt(math.log(2) / 2)
    assert hoeffding_bound(5000, eps, size=2**5000) == pytest.approx(2)
    assert vc_bound(5000, 0.1, 2**5000) == math.inf
    assert vc_bound(10**9, 0.1, 2**5000) == 0


@pytest.mark.parametrize("bound", [hoeffding_bound, vc_bound])
@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ((0, 0.1, 1), "n"),
        ((0.1, 100, 1), "n"),
        ((10, -0.1, 1), "eps"),
        ((10, math.nan, 1), "eps"),
        ((10, [0.1], 1), "eps"),
        ((10, 0.1, 0), "(size|shatter)"),
    ],
)
def test_bad_arguments_are_named(bound, arguments, name):
    with pytest.raises(ValueError, match=f"^{name} must be"):
        bound(*arguments)


def test_a_bound_on_the_shatter_coefficient_may_be_a_float():
    shatter = (np.e * 1000 / 3) ** 3
    assert vc_bound(1000, 0.5, shatter) == pytest.approx(8 * shatter * np.exp(-250 / 32))
    with pytest.raises(ValueError, match="shatter must be a finite number"):
        vc_bound(1000, 0.5, np.inf)
