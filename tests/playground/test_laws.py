"""The page's laws are the library's, and its integrals are right."""

import numpy as np
import pytest
from playground.laws import grid, make_law, risk, window_of
from playground.page import NODES
from scipy import stats

import lecturelib as ll
from tests.playground.library import MODELS
from tests.playground.links import STORED


@pytest.mark.parametrize("name", MODELS)
def test_a_preset_is_the_law_of_the_library(name):
    law, model, X = make_law(name), MODELS[name], grid(window_of(name), 50)
    assert law.eta(X) == pytest.approx(model.eta(X), abs=1e-12)
    ratio = law.density(X) / model.density(X)
    assert np.isclose(ratio, np.median(ratio)).mean() > 0.998  # but for the valley's very edge
    assert law.bayes_risk == pytest.approx(model.bayes_risk(), abs=3e-4)


@pytest.mark.parametrize("name", MODELS)
def test_a_sample_has_that_law(name):
    def statistics(X, y):
        return [X[y == 0, 0], X[y == 1, 1], np.hypot(*X.T), MODELS[name].density(X).round(6)]

    ours, theirs = make_law(name).sample(20_000, 1), MODELS[name].sample(20_000, random_state=1)
    for a, b in zip(statistics(*ours), statistics(*theirs), strict=True):
        assert stats.ks_2samp(a, b).pvalue > 1e-3


@pytest.mark.parametrize("name", ["moons", "valley"])
def test_a_larger_sample_begins_with_the_smaller(name):
    (X, y), (more_X, more_y) = (make_law(name, noise=0.2).sample(n, 7) for n in (30, 2000))
    assert more_X.shape == (2000, 2)
    assert (more_X[:30] == X).all() and (y == more_y[:30]).all()


def test_noise_flips_that_share_of_the_labels():
    law = make_law("valley", noise=0.1)
    X, y = law.sample(20_000, 1)
    assert np.mean(y != (law.lead(X) > 0)) == pytest.approx(0.1, abs=0.007)
    assert law.bayes_risk == pytest.approx(0.1)


@pytest.mark.parametrize("spread", [0.1, 0.5, 2])
@pytest.mark.parametrize("cut", [0, 0.1, 2.9, 3.5])
def test_the_risk_of_a_cut_counts_what_lies_outside_the_window(spread, cut):
    law = make_law("custom", [[0, 3, spread, 0], [3, -3, spread, 1]])
    X, masses = law.nodes(NODES)
    exact = (stats.norm.sf(cut, 0, spread) + stats.norm.cdf(cut, 3, spread)) / 2
    assert risk(X[:, 0] > cut, masses) == pytest.approx(exact, abs=1e-3)
    assert law.bayes_risk == pytest.approx(stats.norm.cdf(-(11.25**0.5) / spread), abs=3e-4)


def test_a_small_cloud_inside_a_large_one():
    clouds = [[0, 0, 2, 0], [1, 1, 0.1, 1], [-2, 0, 1, 1]]
    wide, *rest = (stats.multivariate_normal(c[:2], c[2] ** 2) for c in clouds)
    model = ll.DensityModel(wide, ll.models.Mixture(rest))
    assert make_law("custom", clouds).bayes_risk == pytest.approx(model.bayes_risk(), abs=5e-4)


@pytest.mark.parametrize("stored", STORED)
def test_an_old_link_gets_its_sample(stored):
    state = stored["state"]
    law = make_law(state["law"], state["clouds"], state["noise"])
    X, y = law.sample(state["n"], state["sample"])
    assert [*X[-1], y[-1]] == pytest.approx(stored["last_point"], abs=1e-8)
