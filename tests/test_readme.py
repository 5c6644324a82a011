"""The README's Python example runs, and prints what the theory says."""

from pathlib import Path

import pytest
from scipy import integrate, stats

from tools.check_installs import readme_example


def test_example_prints_the_risks_of_two_normal_classes(capsys):
    exec(readme_example(Path(__file__).parents[1]), {})
    bayes, knn, limit = (float(line.split()[-1]) for line in capsys.readouterr().out.splitlines())

    # With equal priors, E 2η(1 − η) is the integral of f₀f₁/(f₀ + f₁).
    f0, f1 = stats.norm(0, 1).pdf, stats.norm(2, 1).pdf
    expected_limit, _ = integrate.quad(lambda x: f0(x) * f1(x) / (f0(x) + f1(x)), -10, 12)
    assert bayes == pytest.approx(stats.norm.cdf(-1), abs=5e-4)
    assert limit == pytest.approx(expected_limit, abs=5e-4)
    assert bayes <= knn < bayes + 0.02
