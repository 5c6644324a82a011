import itertools

import numpy as np
from scipy import optimize, stats

import lecturelib as ll


def eta_of_two_uniforms_of_the_given_heights():
    model = ll.DensityModel(stats.uniform(0, 1 / 0.1), stats.uniform(0, 1 / 0.6), p=0.2)
    return model.eta([1.0])[0]


def best_threshold_between_the_uniforms():
    t = np.linspace(0, 4, 401)
    return np.min(0.6 * stats.uniform(0, 2).sf(t) + 0.4 * stats.uniform(1, 3).cdf(t))


def overlap_of_lists(rates0, rates1, weight0, weight1):
    return sum(
        min(
            weight0 * stats.bernoulli.pmf(symptoms, rates0).prod(),
            weight1 * stats.bernoulli.pmf(symptoms, rates1).prod(),
        )
        for symptoms in itertools.product([0, 1], repeat=len(rates0))
    )


def risk_by_splitting(rates0, rates1, p):
    def below(i, mass0, mass1):
        if i == len(rates0):
            return min(mass0, mass1)
        present = below(i + 1, mass0 * rates0[i], mass1 * rates1[i])
        return present + below(i + 1, mass0 * (1 - rates0[i]), mass1 * (1 - rates1[i]))

    return below(0, 1 - p, p)


def risk_by_total_variation(rates0, rates1, p):
    f0, f1 = 1 - p, p
    for a, b in zip(rates0, rates1, strict=True):
        f0, f1 = np.outer(f0, [a, 1 - a]), np.outer(f1, [b, 1 - b])
    return (1 - abs(f0 - f1).sum()) / 2


def best_test_by_linear_programming(f0, f1):
    # The unknowns are the test's values and a bound on both of its error rates.
    cost = np.r_[np.zeros(len(f0)), 1]
    return optimize.linprog(cost, [[*f0, -1], [*-f1, -1]], [0, -1], bounds=(0, 1)).fun


def grid_of_priors(steps):
    p = np.linspace(0, 1, steps + 1)[:, None]
    return lambda f0, f1: np.minimum((1 - p) * f0, p * f1).sum(axis=1).max()


def errors_of_strict_winners(rates0, rates1, p):
    lists = np.array(list(itertools.product([0, 1], repeat=len(rates0))))
    f0 = (1 - p) * np.where(lists, rates0, 1 - rates0).prod(axis=1)
    f1 = p * np.where(lists, rates1, 1 - rates1).prod(axis=1)
    return f0[f0 < f1].sum() + f1[f1 < f0].sum()


def where_the_errors_cross(f0, f1, order):
    alpha, power = np.cumsum([0, *f0[order]]), np.cumsum([0, *f1[order]])
    return np.interp(1, alpha + power, alpha)


def one_point_for_each_ratio(f0, f1):
    points = {a / (a + b): i for i, (a, b) in enumerate(zip(f0, f1, strict=True)) if a + b}
    return where_the_errors_cross(f0, f1, [points[ratio] for ratio in sorted(points)])


NUMBERS = {
    "densities-posterior": eta_of_two_uniforms_of_the_given_heights,
    "densities-uniforms": best_threshold_between_the_uniforms,
}

RIGHT = {
    "densities-symptoms": [risk_by_splitting, risk_by_total_variation],
    "densities-hardest-prior": [best_test_by_linear_programming, grid_of_priors(10_000)],
}

WRONG = {
    "densities-symptoms": [
        (lambda rates0, rates1, p: overlap_of_lists(rates0, rates1, 1, 1), "must be weighted"),
        (lambda rates0, rates1, p: overlap_of_lists(rates0, rates1, p, 1 - p), "exchanged"),
        (errors_of_strict_winners, "classes tie"),
    ],
    "densities-hardest-prior": [
        (lambda f0, f1: sum(map(min, f0, f1)) / 2, "need not be the hardest"),
        (lambda f0, f1: max(f0 @ (f1 > f0), f1 @ (f1 <= f0)), "worst error rate"),
        (grid_of_priors(1000), ""),
        (grid_of_priors(999), ""),
        (one_point_for_each_ratio, ""),
        (lambda f0, f1: where_the_errors_cross(f0, f1, np.argsort(f0 - f1)), ""),
    ],
}
