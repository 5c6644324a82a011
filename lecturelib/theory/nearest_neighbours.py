"""The limit of the risk of the k-NN rule when k stays fixed."""

import numpy as np
from scipy.stats import binom

from lecturelib._settings import as_count
from lecturelib.models._inputs import Array
from lecturelib.models.model import Model, check_binary


def knn_limit_risk(model: Model, k: int) -> float:
    """The limit, as n grows and k stays fixed, of the expected risk of the k-NN rule.

    In the limit the neighbours of x cast B votes for class 1, with B binomial(k, η(x)), so the
    risk is E[η·P(B ≤ k/2) + (1 − η)·P(B > k/2)]. For k = 1 this is E 2η(1 − η). A tie gives
    class 0, so an even k treats the classes unequally.

    It is computed as the Bayes risk plus an excess, with the accuracy of `Model.expect`. If μ has
    atoms, this is the limit when equal distances are broken at random, and also the limit in
    expectation when they are broken by index.

    Examples
    --------
    >>> from lecturelib.models import linear_eta
    >>> [round(knn_limit_risk(linear_eta(), k), 6) for k in (1, 3, 5)]
    [0.333333, 0.3, 0.285714]
    """
    check_binary(model)
    k = as_count(k, "k", 1, 10**15)

    def excess(X: Array) -> Array:
        eta = model.posterior(X)[:, 1]
        outvoted = np.where(eta > 0.5, binom.cdf(k // 2, k, eta), binom.sf(k // 2, k, eta))
        return np.abs(2 * eta - 1) * outvoted

    return model.bayes_risk() + model.expect(excess)
