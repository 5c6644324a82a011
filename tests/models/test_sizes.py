"""With 4 GB of memory, a huge request is met, or refused with its limit."""

import subprocess
import sys

import pytest

SCRIPT = """
import resource, sys
import numpy as np
from lecturelib import KNNClassifier, models
from lecturelib.theory import *

resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
line, space, rule = models.normals(), models.normals(dim=200), KNNClassifier()
for request in sys.argv[1:]:
    try:
        print(eval(request))
    except (ValueError, MemoryError) as error:
        print(type(error).__name__, error)
"""
ANSWERS = {
    "sauer_bound(10**6, 10**6) == 2**10**6": "True",
    "sauer_bound(10**6, 10**6 - 2) == 2**10**6 - 10**6 - 1": "True",
    "affine_pieces(approximating_network(np.square, 10_000))": "10000",
    "approximating_network(np.abs, 10**5)(np.ones(6000)).min().round(9)": "1.0",
    "sauer_bound(10**6, 500_000)": "10,000,000,000 for terms",
    "shatter_coefficient('intervals', 10**12, m=10**12)": "limits are 100,000,000 bits",
    "line.sample(10**10)": "n must be at most 20,000,000",
    "space.sample(10**7)": "n must be at most 490,196",
    "models.uniform_box(0, 1).rvs(10**10)": "size must be at most 20,000,000",
    "space.risk(space.bayes_rule, n_points=2**24)": "n_points must be at most 332,222",
    "models.normals(dim=10**5)": "dim must be at most 2,000",
    "models.ManyClassModel([line.f0] * 10**5)": "2 to 100 laws",
    "models.Mixture([line.f0] * 10**6)": "components must be at most 10,000",
    "models.EtaModel(models.Mixture([line._mu] * 600), lambda X: 0.5).p": "at most 1,000",
    "line.expect(np.sin, breakpoints=np.arange(10**7))": "breakpoints must be at most 1,048,576",
    "cone_bound(10**400)": "inf",
    "approximating_network(np.sin, 10**10)": "k must be at most 10,000,000",
    "tent_network(10**9)": "k must be at most 10,000",
    "kinks(approximating_network(np.sin, 10**5))": "width of network must be at most 65,536",
    "approximating_network(np.sin, 10**5).hidden_activations(np.ones(10**5))": "at most 999",
    "stone_terms(line, rule, 10**10)": "n must be at most 10,000,000",
    "stone_conditions(space, rule, 9, a=1, n_queries=10**6)": "n_queries must be at most 50,000",
    "stone_terms(line, rule, 9, repeats=10**10)": "repeats must be at most 1,000,000",
    "knn_limit_risk(line, 10**30)": "k must be at most",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_huge_requests():
    command = [sys.executable, "-c", SCRIPT, *ANSWERS]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    results = zip(ANSWERS.items(), lines, strict=True)
    assert {request: line for (request, answer), line in results if answer not in line} == {}
