import numpy as np
import pytest
from scipy import stats

from lecturelib.models import DensityModel, EtaModel, Mixture, linear_eta, normals, wave
from lecturelib.rules.erm import ERMClassifier
from lecturelib.theory.thresholds import threshold_deviation, threshold_risks

CLASS_LAWS = {
    "two crossings": (stats.norm(0, 1), stats.norm(1, 3)),
    "far away": (stats.norm(800, 1), stats.norm(802, 1)),
    "heavy tails": (stats.cauchy(0, 1), stats.cauchy(2, 0.1)),
    "jumps": (stats.uniform(0, 2), stats.uniform(1, 3)),
    "disjoint": (stats.uniform(0, 1), stats.uniform(5, 1)),
    "identical": (stats.expon(), stats.expon()),
    "poles": (stats.beta(0.5, 2), stats.beta(0.7, 0.6)),
    "discrete": (stats.poisson(2), stats.poisson(5)),
}


def empirical_risks(X, y, t):
    return np.mean((t < X) != y[:, None], axis=0)


def grid_deviation(risk, X, y, grid):
    t = np.r_[grid, X[:, 0], np.nextafter(X[:, 0], -np.inf)]
    return abs(empirical_risks(X, y, t) - risk(t)).max()


@pytest.mark.parametrize(("f0", "f1"), CLASS_LAWS.values(), ids=CLASS_LAWS)
def test_risks_and_deviation_agree_with_the_distribution_functions(f0, f1):
    def risk(t):
        return 0.4 * f1.cdf(t) + 0.6 * f0.sf(t)

    model, levels = DensityModel(f0, f1, p=0.4), np.linspace(0, 1, 20_001)[1:-1]
    grid = np.r_[-1e300, f0.ppf(levels), f1.ppf(levels), 1e300]
    assert threshold_risks(model, grid[::37]) == pytest.approx(risk(grid[::37]), abs=1e-9)
    for seed, n in enumerate([1, 1, 2, 3, 5, 10, 40]):
        X, y = model.sample(n, random_state=seed)
        expected = grid_deviation(risk, X, y, grid)
        assert threshold_deviation(model, X, y) == pytest.approx(expected, abs=1e-8)


def test_risks_when_eta_jumps_without_crossing_one_half():
    model = EtaModel(stats.uniform(0, 1), lambda X: np.where(X[:, 0] < 0.3141, 0.6, 0.9))
    t = np.linspace(0.31, 0.32, 500)
    expected = 0.4 * 0.3141 + 0.1 * 0.6859 + 0.2 * t + 0.6 * np.maximum(t - 0.3141, 0)
    assert threshold_risks(model, t) == pytest.approx(expected, abs=1e-9)


def test_the_supremum_may_be_at_a_turning_point_far_from_the_sample():
    # Both points are wrong for t in [0.01, 0.99), and L = 1/2 + (1 − cos 6πt)·0.8/(6π) ≥ 1/2.
    model = wave(periods=3, amplitude=0.4)
    assert threshold_deviation(model, [0.01, 0.99], [1, 0]) == pytest.approx(0.5, abs=1e-9)
    highest = 0.5 + 1.6 / (6 * np.pi)
    assert threshold_deviation(model, [0.01, 0.99], [0, 1]) == pytest.approx(highest, abs=1e-9)


def test_with_one_class_it_is_the_kolmogorov_statistic():
    model = DensityModel(stats.norm(), stats.gamma(2), p=1)
    for seed in range(10):
        X, y = model.sample(100, random_state=seed)
        expected = stats.kstest(X[:, 0], stats.gamma(2).cdf).statistic
        assert threshold_deviation(model, X, y) == pytest.approx(expected, abs=1e-9)


def test_tied_points_pass_the_threshold_together():
    assert threshold_deviation(linear_eta(), [0.5, 0.5], [0, 1]) == pytest.approx(0.25)


@pytest.mark.parametrize("seed", range(8))
def test_erm_is_within_twice_the_deviation_of_the_best_threshold(seed):
    rng = np.random.default_rng(seed)
    laws = [stats.norm(rng.normal(0, 2), rng.uniform(0.2, 2)) for _ in range(3)]
    if seed % 4 == 0:
        laws = [stats.poisson(rng.uniform(1, 8)) for _ in range(3)]
    p = rng.uniform(0.2, 0.8)
    model = DensityModel(Mixture(laws[:2]), laws[2], p=p)
    t = np.linspace(-30, 30, 20_001)
    risks = p * laws[2].cdf(t) + (1 - p) * (laws[0].sf(t) + laws[1].sf(t)) / 2
    best = min(risks.min(), 1 - risks.max())
    for n in rng.integers(1, 300, 10):
        X, y = model.sample(n, random_state=rng)
        rule = ERMClassifier(family="thresholds").fit(X, y)
        risk = model.risk(rule, breakpoints=rule.breakpoints_)
        deviation = threshold_deviation(model, X, y)
        assert -1e-5 <= risk - best <= 2 * deviation + 1e-9
        assert abs(rule.empirical_risk_ - risk) <= deviation + 1e-9


@pytest.mark.parametrize(
    ("model", "X", "y", "message"),
    [
        (normals(dim=2), [[0, 0]], [1], "on the line"),
        (normals(), [[0, 0]], [1], r"shape \(n, 1\)"),
        (normals(), [np.nan], [1], "NaN"),
        (normals(), [], [], "no rows"),
        (normals(), [0, 1], [-1, 1], "a 0 or a 1"),
        (normals(), [0, 1], [1], "each of the 2 points"),
    ],
)
def test_bad_input_is_refused(model, X, y, message):
    with pytest.raises(ValueError, match=message):
        threshold_deviation(model, X, y)


def test_a_narrow_bump_is_found_wherever_it_lies():
    for start in np.linspace(0.3, 0.6, 31):

        def eta(X, start=start):
            return 0.1 + 0.3 * ((X[:, 0] > start) & (X[:, 0] < start + 0.002))

        # Ones below 0.9, and zeros above it.
        risk = 0.1 * 0.9 + 0.3 * 0.002 + 0.9 * 0.1
        assert threshold_risks(EtaModel(stats.uniform(), eta), [0.9]) == pytest.approx(risk)


@pytest.mark.parametrize("laws", CLASS_LAWS.values(), ids=CLASS_LAWS)
def test_infinite_thresholds_are_the_constant_classifiers(laws):
    risks = threshold_risks(DensityModel(*laws, p=0.3), [-np.inf, np.inf])
    np.testing.assert_allclose(risks, [0.7, 0.3], atol=1e-9)
