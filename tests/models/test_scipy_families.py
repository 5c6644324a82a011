"""Over scipy's families, a model is refused, or agrees with its own sample and its copy.

Set ALL_FAMILIES=1 to try every family that scipy lists, which takes several minutes.
"""

import os
import pickle
import zlib

import numpy as np
import pytest
from scipy import stats
from scipy.stats._distr_params import distcont, distdiscrete

from lecturelib import DensityModel

SHAPES = {name: shapes for name, shapes in distcont + distdiscrete if isinstance(name, str)}
ORDINARY = (  # noqa: SIM905
    "alpha arcsine beta cauchy chi2 dweibull expon f gamma genextreme gumbel_r laplace levy "
    "logistic lognorm norm pareto t triang truncnorm uniform weibull_min "
    "bernoulli binom dlaplace geom hypergeom nbinom poisson poisson_binom randint skellam"
).split()
ON_THE_CIRCLE = ["vonmises", "vonmises_line", "wrapcauchy"]
# Their densities are integrals, so that a large sample would take hours.
TOO_SLOW = {"levy_stable", "studentized_range", "kstwo", "ksone"}
FAMILIES = (
    sorted(SHAPES.keys() - TOO_SLOW) if os.getenv("ALL_FAMILIES") else ORDINARY + ON_THE_CIRCLE
)


def two_laws(name, style, rng):
    family, shapes = getattr(stats, name), SHAPES[name]
    discrete, scale = isinstance(family, stats.rv_discrete), 10 ** rng.uniform(-2, 2)
    start = rng.uniform(-5, 5) * scale
    moves = [(start, scale), (start + scale * rng.uniform(0.1, 1), scale * rng.uniform(0.5, 2))]
    if style == "frozen" and discrete:
        return [family(*shapes, loc=start + step) for step in (0, 1)]
    if style == "frozen":
        return [family(*shapes, *move) for move in moves]
    try:
        names = family.shapes.split(", ") if family.shapes else []
        law = stats.make_distribution(family)(**dict(zip(names, shapes, strict=True)))
    except (NotImplementedError, TypeError, ValueError):
        pytest.skip("scipy has no working new-style form of this family")
    return [law, family(*shapes, loc=1)] if discrete else [law * b + a for a, b in moves]


@pytest.mark.parametrize("style", ["frozen", "new"])
@pytest.mark.parametrize("name", FAMILIES)
def test_a_model_is_refused_or_agrees_with_its_sample_and_its_copy(name, style):
    rng, n = np.random.default_rng(zlib.crc32(name.encode())), 20_000
    laws, p = two_laws(name, style, rng), rng.uniform(0.3, 0.7)
    try:
        model = DensityModel(*laws, p)
    except ValueError as error:
        assert name in ON_THE_CIRCLE or "scipy cannot evaluate f0" in str(error)
        assert name not in ORDINARY
        return
    twin = pickle.loads(pickle.dumps(model))
    X, y = model.sample(n, random_state=rng)
    cut, eta = np.median(X), model.eta(X)

    def g(X):
        return X[:, 0] > cut

    np.testing.assert_equal(twin.sample(9, random_state=0), model.sample(9, random_state=0))
    np.testing.assert_allclose(twin.eta(X[:99]), eta[:99], rtol=1e-12)
    for draws, exact in [
        (model.bayes_rule(X) != y, model.bayes_risk()),
        (np.minimum(eta, 1 - eta), model.bayes_risk()),
        (g(X) != y, model.risk(g, n_points=2**12)),
    ]:
        assert draws.mean() == pytest.approx(exact, abs=4.5 * draws.std() / np.sqrt(n) + 3e-4)
    assert model.expect(model.eta) == pytest.approx(p, abs=1e-6)
