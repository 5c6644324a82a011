"""Laws that are easy to get wrong in silence: each gives the right number, or says why not."""

import copy
import pickle

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, ndtr
from scipy.stats import beta, cauchy, multivariate_normal, multivariate_t, norm, uniform

from lecturelib import DensityModel, EtaModel, KNNClassifier, Mixture, models, risk_curve, theory

pytestmark = pytest.mark.filterwarnings("error")


def normal():
    return stats.Normal(mu=2, sigma=1.5)


# Made afresh for each test: a law that has been used caches methods that hide a bad copy.
NEW_STYLE = {
    "plain": (normal, norm(2, 1.5)),
    "moved": (lambda: 1 - 2 * normal(), norm(-3, 3)),
    "transformed": (lambda: stats.exp(normal()), stats.lognorm(1.5, scale=np.exp(2))),
    "folded": (lambda: abs(normal()), stats.foldnorm(4 / 3, scale=1.5)),
    "truncated": (lambda: stats.truncate(normal(), 0.5, 5), stats.truncnorm(-1, 2, 2, 1.5)),
    "mixed": (lambda: stats.Mixture([normal(), -normal()]), Mixture([norm(2, 1.5), norm(-2, 1.5)])),
    "made": (lambda: stats.make_distribution(stats.gamma)(a=3) + 1, stats.gamma(3, 1)),
}


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize(("make", "frozen"), NEW_STYLE.values(), ids=NEW_STYLE)
def test_a_copy_is_the_same_law(make, frozen, duplicate):
    model, x = DensityModel(stats.Normal(), make()), np.linspace(-4, 6, 9)
    twin, reference = duplicate(model), DensityModel(norm(), frozen)
    np.testing.assert_equal(twin.sample(20, random_state=0), model.sample(20, random_state=0))
    np.testing.assert_allclose(twin.eta(x), reference.eta(x), atol=1e-9)
    np.testing.assert_allclose(twin.f1.pdf(x), frozen.pdf(x), atol=1e-9)
    assert twin.bayes_risk() == pytest.approx(reference.bayes_risk(), abs=1e-9)


def test_a_copy_of_an_eta_that_refers_to_a_law():
    model = EtaModel(norm(), normal().cdf)
    assert pickle.loads(pickle.dumps(model)).eta([0.5]) == pytest.approx(ndtr(-1))


def test_a_copy_that_is_another_law_is_refused():
    class Forgetful(stats.Uniform):
        def __reduce__(self):
            return stats.Normal, ()

    with pytest.raises(ValueError, match=r"f1 .* a copy of it has another density"):
        copy.deepcopy(DensityModel(norm(), Forgetful(a=0, b=1)))


def test_a_law_that_scipy_cannot_evaluate():
    law = stats.make_distribution(stats.geninvgauss)(p=2.3, b=1.5)
    with pytest.raises(ValueError, match=r"scipy cannot evaluate f1: .* use a frozen one"):
        DensityModel(norm(), law + 1)


def test_workers_see_the_same_law():
    def risks(n_jobs):
        model = DensityModel(stats.Normal(), stats.Normal(mu=2, sigma=1))
        settings = {"repeats": 4, "random_state": 0, "n_jobs": n_jobs}
        return risk_curve(model, lambda n: KNNClassifier(k=31), [1000], **settings).risks

    np.testing.assert_array_equal(parallel := risks(2), risks(1))
    assert parallel.mean() == pytest.approx(0.161, abs=1e-3)


def by_hand(family=stats.rv_continuous, support=None, **methods):
    methods = {f"_{name}": method for name, method in methods.items()}
    return type("ByHand", (family,), methods)(**(support or {}))


UNIT = {"a": 0, "b": 1}
THREE_LAWS_AT_ONCE = {
    "circle": (stats.vonmises(2, loc=np.pi), "total mass 1"),
    "wrapped draws": (stats.vonmises_line(2, loc=1.5), "draws do not follow"),
    "draws": (
        by_hand(
            support=UNIT,
            pdf=lambda _, x: 2 * x,
            rvs=lambda _, size, random_state: random_state.random(size),
        ),
        "draws do not follow",
    ),
    "periodic": (stats.vonmises(50), "total mass 1"),
    "too heavy": (by_hand(support=UNIT, pdf=lambda _, x: 1.01 + 0 * x), "total mass 1"),
    "too light": (by_hand(support=UNIT, pdf=lambda _, x: 0.999 + 0 * x), "total mass 1"),
    "half": (by_hand(support=UNIT, pdf=lambda _, x: x), "total mass 1"),
    "slope": (by_hand(support=UNIT, pdf=lambda _, x: 2 * x, cdf=lambda _, x: x), "slope"),
    "no quantiles": (by_hand(pdf=lambda _, x: np.exp(-abs(x)) / 2), "quantiles.* a _cdf"),
    "too far for floats": (norm(1e16, 1), "few floating-point numbers"),
    "nearly an atom": (beta(1, 0.01), "few floating-point numbers"),
}


@pytest.mark.parametrize(("law", "cause"), THREE_LAWS_AT_ONCE.values(), ids=THREE_LAWS_AT_ONCE)
def test_methods_that_disagree_are_refused(law, cause):
    with pytest.raises(ValueError, match=f"f1 .*{cause}"):
        DensityModel(norm(), law).bayes_risk()


def test_masses_that_do_not_sum_to_one_are_refused():
    law = by_hand(stats.rv_discrete, {"a": 0, "b": 3}, pmf=lambda _, k: 0.3 + 0 * k)
    with pytest.raises(ValueError, match=r"masses sum to 1\.2"):
        DensityModel(stats.poisson(1), law).bayes_risk()


def test_a_sound_density_written_by_hand():
    law = by_hand(support=UNIT, pdf=lambda _, x: 2 * x)
    assert DensityModel(uniform(), law).bayes_risk() == pytest.approx(3 / 8, abs=1e-9)


def test_a_density_written_by_hand_on_the_whole_line():
    law = by_hand(pdf=lambda _, x: np.exp(-x * x / 2) / np.sqrt(2 * np.pi))
    assert DensityModel(law, norm(2)).bayes_risk() == pytest.approx(ndtr(-1), rel=1e-9)


@pytest.mark.parametrize("shift", [1, 30])
@pytest.mark.parametrize(
    "near", [stats.randint(0, 2, loc=0.003), stats.rv_discrete(values=([0.003, 1.003], [0.5, 0.5]))]
)
def test_atoms_that_differ_by_the_rounding_of_the_other_shift(near, shift):
    far = stats.randint(-shift, 2 - shift, loc=shift + 0.003)
    assert DensityModel(near, far).bayes_risk() == pytest.approx(0.5)


def test_a_histogram_with_many_ragged_bins():
    counts = np.random.default_rng(0).poisson(2, 10_000)
    law = stats.rv_histogram((counts, np.linspace(0, 1, 10_001)), density=False)
    risk = np.minimum(counts / counts.sum(), 1e-4).sum() / 2
    assert DensityModel(law(3, 2), uniform(3, 2)).bayes_risk() == pytest.approx(risk, rel=1e-9)


def mean(law, fn, **options):
    return EtaModel(law, lambda X: 0.5).expect(lambda X: fn(X[:, 0]), **options)


@pytest.mark.parametrize(
    ("law", "fn", "value"),
    [
        (stats.t(2.1), np.square, 21),
        (stats.pareto(1.2), np.abs, 6),
        (stats.lognorm(3), np.square, np.exp(18)),
        (norm(), lambda x: np.exp(6 * x), np.exp(18)),
        (stats.expon(), lambda x: np.exp(0.9 * x), 10),
        (stats.betaprime(2, 1.5), np.abs, 4),
        (uniform(), lambda x: x**-0.7, 1 / 0.3),
        (stats.gamma(1.2), np.reciprocal, 5),
        (stats.yulesimon(2), np.abs, 2),
    ],
)
def test_an_expectation_that_lives_in_a_tail(law, fn, value):
    assert mean(law, fn) == pytest.approx(value, rel=1e-9)


@pytest.mark.parametrize(
    ("law", "fn", "options"),
    [
        (cauchy(), np.abs, {}),
        (cauchy(0, 1e-20), np.abs, {}),
        (cauchy(), np.positive, {}),
        (cauchy(), np.abs, {"n_points": 1000}),
        (stats.t(4), lambda x: x**4, {}),
        (Mixture([norm(), cauchy()], [1 - 1e-6, 1e-6]), np.abs, {}),
        (stats.expon(), np.exp, {}),
        (uniform(), np.reciprocal, {}),
        (uniform(), lambda x: 1 / (1 + 1e-300 - x + 1e-300), {}),
        (norm(), lambda x: 1 / (abs(x - 0.3) + 1e-300), {}),
        (stats.yulesimon(1), np.abs, {}),
        (multivariate_t([0, 0], df=1), np.abs, {}),
        (multivariate_t([0, 0, 0], df=2), np.square, {"n_points": 4096}),
    ],
)
def test_an_infinite_expectation_is_never_a_number(law, fn, options):
    with pytest.raises(ValueError, match="expectation is infinite"):
        mean(law, fn, **options)


def test_a_heavy_tail_in_the_plane():
    assert mean(multivariate_t([0, 0], df=3), np.square) == pytest.approx(3, rel=1e-4)


@pytest.mark.parametrize("law", [cauchy(), multivariate_t([0, 0], df=1)])
def test_plug_in_bounds_that_are_infinite(law):
    with pytest.raises(ValueError, match="expectation is infinite"):
        theory.plug_in_bounds(EtaModel(law, lambda X: 0.5), lambda X: X[:, 0])


@pytest.mark.parametrize(("loc", "scale"), [(0, 1), (-1, 1), (0.1, 0.2), (3, 7)])
def test_a_pole_that_both_classes_have(loc, scale):
    f0, f1 = beta(0.1, 0.1, loc, scale), beta(0.2, 0.2, loc, scale)
    model, cut = DensityModel(f0, f1), loc + 0.7 * scale
    assert model.risk(lambda X: 1) == pytest.approx(0.5, abs=1e-3)
    assert model.risk(lambda X: 1, breakpoints=[]) == pytest.approx(0.5, abs=1e-9)
    risk = (f0.sf(cut) + f1.cdf(cut)) / 2
    assert theory.threshold_risks(model, cut) == pytest.approx(risk, abs=1e-9)
    X, y = model.sample(50_000, random_state=0)
    at_pole = X[:, 0] == X.max()
    assert model.eta(X[at_pole]).mean() == pytest.approx(y[at_pole].mean(), abs=0.03)


@pytest.mark.parametrize(
    ("f0", "f1"), [(beta(1, 0.2), beta(1, 0.1)), (beta(0.01, 1), beta(0.005, 1))]
)
def test_classes_that_cross_beside_a_pole(f0, f1):
    # The masses within t of the pole are u² and u, for a power u of t; they cross at u = p/2q.
    assert DensityModel(f0, f1, 0.1).bayes_risk() == pytest.approx(0.1 - 0.01 / 3.6, rel=1e-6)
    assert DensityModel(f0, f1, 0.3).bayes_risk() == pytest.approx(0.3 - 0.09 / 2.8, rel=1e-9)
    with pytest.raises(ValueError, match="classes cross nearer to their pole"):
        DensityModel(f0, f1, 0.005).bayes_risk()


def rare_risk(p, dim=3):
    """L* for N(0, I) against N(0, 25·I), of which the second has probability p."""
    squared_radius = (2 * np.log((1 - p) / p) + dim * np.log(25)) / (1 - 1 / 25)
    squared_radius = max(squared_radius, 0)
    inside = stats.chi2.cdf(squared_radius / 25, dim)
    return (1 - p) * stats.chi2.sf(squared_radius, dim) + p * inside


NARROW, WIDE = multivariate_normal(np.zeros(3)), multivariate_normal(np.zeros(3), 25)


@pytest.mark.parametrize("p", [1e-4, 1e-8, 0.99])
def test_a_rare_class(p):
    for model in (DensityModel(NARROW, WIDE, p), DensityModel(WIDE, NARROW, 1 - p)):
        assert model.bayes_risk() == pytest.approx(rare_risk(p), rel=0.01)
        common = model.priors.argmax()
        assert model.risk(lambda X, j=common: j) == pytest.approx(min(p, 1 - p), rel=0.01)


def test_a_rare_class_among_three():
    far = multivariate_normal([1000, 0, 0])
    model = models.ManyClassModel([WIDE, far, NARROW], [0.5e-4, 0.5, 0.5 - 0.5e-4])
    assert model.bayes_risk() == pytest.approx(rare_risk(1e-4) / 2, rel=0.01)


@pytest.mark.parametrize("law", [norm(), multivariate_normal([0, 0]), NARROW])
@pytest.mark.parametrize("rare", [0, 1])
def test_a_rare_class_in_the_tail_of_mu(law, rare):
    model = EtaModel(law, lambda X: abs(1 - rare - 0.7 * (X[:, 0] > 4.5)))
    assert model.priors[rare] == pytest.approx(0.7 * ndtr(-4.5), rel=0.02)
    assert model.bayes_risk() == pytest.approx(0.3 * ndtr(-4.5), rel=0.02)
    assert model.risk(lambda X: 1 - rare) == pytest.approx(0.7 * ndtr(-4.5), rel=0.05)


@pytest.mark.parametrize("centre", [0.1234, 0.5678, 0.9012])
def test_a_rare_class_on_a_short_interval(centre):
    window = EtaModel(uniform(), lambda X: 0.3 * (abs(X[:, 0] - centre) < 1e-5))
    assert window.bayes_risk() == pytest.approx(6e-6, rel=1e-8)
    bump = EtaModel(uniform(), lambda X: 4 * expit(z := (X[:, 0] - centre) * 2e5) * expit(-z))
    assert bump.p == pytest.approx(2e-5, rel=1e-8)


def test_plug_in_bounds_of_an_estimate_with_a_thousand_jumps():
    model = models.linear_eta()
    X, y = model.sample(1000, random_state=0)
    x, y = X[X[:, 0].argsort(), 0], y[X[:, 0].argsort()]
    # The 15 nearest points change half way between a point and the 15th after it.
    cuts, votes = (x[:-15] + x[15:]) / 2, np.convolve(y, np.ones(15) / 15, "valid")
    gaps = np.array([np.r_[0, cuts], np.r_[cuts, 1]]) - votes
    l1, l2 = (
        np.diff(gaps * abs(gaps), axis=0).sum(),
        2 * (np.diff(gaps**3, axis=0).sum() / 3) ** 0.5,
    )
    for breakpoints, accuracy in [(None, 1e-6), (cuts, 1e-9)]:
        bounds = theory.plug_in_bounds(
            model, lambda X: votes[cuts.searchsorted(X[:, 0])], breakpoints=breakpoints
        )
        assert bounds[1:] == pytest.approx((l1, l2), abs=accuracy)
