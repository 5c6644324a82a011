from fractions import Fraction

import numpy as np
from scipy import integrate


def sum_over_the_six_outcomes():
    points = [(0.5, 0.2, 0), (0.3, 0.6, 0), (0.2, 0.9, 1)]
    return sum(
        mass * chance
        for mass, eta, answer in points
        for label, chance in [(0, 1 - eta), (1, eta)]
        if label != answer
    )


def risk_through_eta(joint):
    return sum(row.sum() * (1 - max(row / row.sum())) for row in joint if row.any())


def decide_in_fractions(etas, cost):
    def bill(eta, answer):
        return sum(
            Fraction(p) * Fraction(c) for p, c in zip(eta, cost[:, answer].tolist(), strict=True)
        )

    return [min(range(len(cost)), key=lambda answer: bill(eta, answer)) for eta in etas]


NUMBERS = {
    "bayes-three-points": sum_over_the_six_outcomes,
    "bayes-square": lambda: integrate.quad(lambda x: min(2 * x / 3, 1 - 2 * x / 3), 0, 1)[0],
}

RIGHT = {
    "bayes-table-risk": [risk_through_eta, lambda joint: np.sort(joint)[:, :-1].sum()],
    "bayes-cheapest-decision": [
        decide_in_fractions,
        lambda etas, cost: (-etas[:, :, None] * cost).sum(axis=1).argmax(axis=1),
    ],
}

WRONG = {
    "bayes-table-risk": [
        (lambda joint: sum(min(row) for row in joint), "only with two classes"),
        (lambda joint: sum(max(row) for row in joint), "being right"),
        (lambda joint: min(0.5, risk_through_eta(joint)), ""),
        (lambda joint: risk_through_eta(joint[joint.sum(axis=1) > 1e-6]), ""),
    ],
    "bayes-cheapest-decision": [
        (lambda etas, cost: [np.argmax(row) for row in etas], "ignores the costs"),
        (lambda etas, cost: [np.argmin(cost @ row) for row in etas], "transposed"),
        (lambda etas, cost: np.ma.array(etas @ cost, mask=etas == 0).argmin(1), "probability 0"),
        (lambda etas, cost: (etas @ cost.astype(int)).argmin(axis=1), ""),
        (lambda etas, cost: (etas @ cost).round(8).argmin(axis=1), ""),
    ],
}
