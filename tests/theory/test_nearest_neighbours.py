"""The limits of the k-NN risk for fixed k, and the inequalities of Cover and Hart."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from lecturelib import DensityModel, EtaModel, KNNClassifier, Mixture, risk_curve
from lecturelib.models import linear_eta, normals, uniform_box
from lecturelib.theory import knn_limit_risk

pytestmark = pytest.mark.filterwarnings("error")

BETAS = DensityModel(stats.beta(1, 2), stats.beta(2, 1))


@pytest.mark.parametrize(
    ("model", "k", "limit"),
    [
        (normals(), 1, 0.224799754603336),
        (normals(), 3, 0.191538713652767),
        (BETAS, 1, 0.333333333333333),
        (BETAS, 3, 0.3),
        (BETAS, 5, 0.285714285714286),
        (DensityModel(stats.cauchy(0), stats.cauchy(2)), 1, 0.353553390593274),
    ],
)
def test_reference_values(model, k, limit):
    assert knn_limit_risk(model, k) == pytest.approx(limit, rel=1e-9)


@pytest.mark.parametrize("k", [7, 101, 100_001, 10**8 + 1])
def test_the_closed_form_for_linear_eta(k):
    assert knn_limit_risk(linear_eta(), k) == pytest.approx((k + 3) / (4 * (k + 2)), rel=1e-9)


def test_idle_coordinates_do_not_change_the_limit():
    assert knn_limit_risk(normals(dim=2), 3) == pytest.approx(0.191538713652767, abs=1e-4)


@pytest.mark.parametrize("k", range(1, 7))
@pytest.mark.parametrize("eta", [0, 0.2, 0.5, 0.8, 1])
def test_a_constant_eta_against_every_possible_vote(eta, k):
    limit = sum(
        np.prod([eta if vote else 1 - eta for vote in votes])
        * (1 - eta if 2 * sum(votes) > k else eta)
        for votes in product([0, 1], repeat=k)
    )
    model = EtaModel(stats.bernoulli(0.5), lambda X: eta)
    assert knn_limit_risk(model, k) == pytest.approx(limit, abs=1e-12)


@pytest.mark.parametrize("k", [1, 2, 5])
def test_the_rule_approaches_its_limit(k):
    model = normals(p=0.3)
    curve = risk_curve(model, lambda n: KNNClassifier(k=k), [4000], n_points=2**12, random_state=0)
    assert curve.mean[0] == pytest.approx(knn_limit_risk(model, k), abs=0.004)


def random_law(rng, discrete):
    if discrete:
        return Mixture(stats.poisson(mean) for mean in rng.uniform(0.5, 15, 2))
    families = [stats.norm, stats.cauchy, stats.uniform, stats.expon, stats.arcsine]
    parts = [families[j](rng.normal(), rng.uniform(0.2, 3)) for j in rng.choice(5, 2)]
    return Mixture(parts, rng.dirichlet([1, 1]))


@pytest.mark.parametrize("seed", range(10))
def test_cover_hart_on_random_laws(seed):
    rng, discrete = np.random.default_rng(seed), seed % 3 == 0
    model = DensityModel(
        random_law(rng, discrete), random_law(rng, discrete), rng.uniform(0.1, 0.9)
    )
    best, (one, three, nine) = model.bayes_risk(), (knn_limit_risk(model, k) for k in (1, 3, 9))
    assert best <= nine <= three <= one <= 2 * best * (1 - best)
    direct = model.expect(lambda X: 2 * (eta := model.eta(X)) * (1 - eta))
    assert one == pytest.approx(direct, abs=1e-9)


def test_constant_noise_attains_the_upper_bound():
    halves = EtaModel(uniform_box(0, [1, 1]), lambda X: np.where(X[:, 0] > 0.5, 0.9, 0.1))
    assert knn_limit_risk(halves, 1) == pytest.approx(2 * 0.1 * 0.9)


@pytest.mark.parametrize("k", [0, -1, 2.5, True, "3"])
def test_k_must_be_a_positive_integer(k):
    with pytest.raises(ValueError, match="k must be a positive integer"):
        knn_limit_risk(BETAS, k)


def test_the_model_comes_first():
    with pytest.raises(TypeError, match="model must be"):
        knn_limit_risk(3, BETAS)
