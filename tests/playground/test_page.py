"""What the page is told: pictures, numbers, faults of the reader's code, and challenges."""

import tracemalloc

import numpy as np
import pytest
from playground import page
from playground.challenges import CHALLENGES
from playground.laws import grid, make_law, window_of

import lecturelib as ll
from tests.playground.jobs import finish, make_job
from tests.playground.library import MODELS


def test_regions_come_coarse_and_then_sharp():
    job = make_job(k=5)
    coarse, news = page.measure(job)["regions"], finish(job)
    X, y = make_law("moons").sample(200, 1)
    rule, window = ll.KNNClassifier(k=5).fit(X, y), window_of("moons")
    assert (coarse == rule.predict(grid(window, int(len(coarse) ** 0.5)))).all()
    assert np.mean(news["regions"].ravel() != rule.predict(grid(window, 384))) < 5e-4
    assert news["trainingError"] == np.mean(rule.predict(X) != y)
    assert news["risk"] == pytest.approx(MODELS["moons"].risk(rule, n_points=2**17), abs=1e-3)


def test_training_gives_one_result_however_its_step_was_reached():
    def regions(*steps):
        page._learners.clear()  # as when Python is restarted
        return [finish(make_job(rule="network", n=30, steps=t)) for t in steps][-1]["regions"]

    assert (regions(20) == regions(7, 20)).all() and (regions(20) == regions(50, 20)).all()
    assert (regions(20) != regions(7)).any()


@pytest.mark.parametrize("rule", ["knn", "stump", "self_training"])
def test_memory_is_bounded_at_the_largest_sample(rule):
    job = make_job(rule=rule, n=2000)
    tracemalloc.start()
    while "roughRisk" not in page.measure(job):
        pass
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6  # of the 512 MB at which the page replaces Python


def test_pointing_gives_stones_weights():
    job = make_job(rule="gaussian")
    X, y = make_law("moons").sample(200, 1)
    rule, seen = ll.KernelClassifier(h=0.5, kernel="gaussian").fit(X, y), page.inspect(job, [1, 0])
    assert seen["weights"] == pytest.approx(rule.weights([[1, 0]]).toarray()[0])
    assert seen["estimate"] == pytest.approx(rule.predict_proba([[1, 0]])[0, 1])
    assert page.inspect(make_job(rule="stump"), [1, 0])["weights"] is None


def test_the_curve_of_the_nearer_mean_falls_to_the_bayes_risk():
    risks = finish(make_job(law="normals", rule="own"), page.trace)["risks"]
    assert len(risks) == len(page.CURVE) and risks[0] > 0.17
    assert risks[-1] == pytest.approx(0.158655, abs=0.002)


@pytest.mark.parametrize(
    ("body", "words", "line"),
    [
        ("return 1 / 0", "ZeroDivisionError", 3),
        ("return (", "SyntaxError", 3),
        ("return x > 0", ", 2)", 3),
        ("return x[:, :1] > 0", ", 1)", 3),
        ("return x[0] * x[1] < 0", "x[:, 0] and x[:, 1]", 3),
        ("x > 0", "returned None", 3),
        ("return 1", "returned ()", 3),
        ("return x[:, 0]", "must return labels", 3),
        ("return np.sign(x[:, 0])", "-1.0", 3),
        ("return np.full(len(x), np.nan)", "nan", 3),
        ("return ['a'] * len(x)", "'a'", 3),
        ("raise SystemExit", "SystemExit", 3),
    ],
)
def test_a_faulty_classifier_is_blamed_at_its_line(body, words, line):
    code = f"def rule(X, y):\n    def g(x):\n        {body}\n    return g"
    news = finish(make_job(code=code))
    assert words in news["error"] and news["line"] == line
    assert "regions" in page.measure(make_job())


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("", "must define a function rule"),
        ("def rule(X, y):\n    return y", "gave ndarray"),
        ("def rule(X, y):\n    yield from ()", "gave None"),
        ("def rule(X, y, q):\n    pass", "'q'"),
    ],
)
def test_a_faulty_rule_is_explained(code, words):
    assert words in finish(make_job(code=code))["error"]


def test_code_that_overwrites_its_arguments_spoils_no_measurement():
    code = "def rule(X, y):\n    X[:] = y[:] = 0\n    return lambda x: x.fill(0) or x[:, 0]"
    job = make_job(code=code)
    news = finish(job)
    assert news["trainingError"] == make_law("moons").sample(200, 1)[1].mean()
    assert news["risk"] == pytest.approx(0.5, abs=1e-3)


CORNERS = [[-1, -1, 0.3, 0], [1, 1, 0.3, 0], [-1, 1, 0.3, 1], [1, -1, 0.3, 1]]
SOLUTIONS = {
    "rings": {"n": 1000, "k": 31},
    "memorise": {"h": 0.02},
    "twice": {"clouds": [[0, 0, 0.3, 0], [2, 0, 0.3, 1]], "noise": 0.05, "sample": 2},
    "stump": {"clouds": CORNERS},
    "margin": {"points": [[2, 0, 0], [2.02, 0, 1], [0, 1, 0], [3, 1, 1]]},
    "units": {"units": 3},
    "seed": {"seeds": [[0.4, -0.5, 0], [0.8, 0, 1]]},
    "bayes": {"code": "def rule(X, y):\n    return lambda x: x[:, 0] * x[:, 1] < 0"},
}


def goals(name, **changes):
    return finish(make_job(**CHALLENGES[name].start | changes, challenge=name))["goals"]


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_is_open_on_arrival_and_can_be_met(name):
    assert not all(goals(name))
    assert all(goals(name, **SOLUTIONS[name]))


@pytest.mark.parametrize(("changes", "is_promising"), [({}, False), (SOLUTIONS["bayes"], True)])
def test_goals_met_roughly_are_said_to_await_the_full_risk(changes, is_promising):
    job = make_job(**CHALLENGES["bayes"].start | changes, challenge="bayes")
    while "roughRisk" not in (news := page.measure(job)):
        pass
    assert ("Checking" in news["checking"]) == is_promising
    assert finish(job)["checking"] == ""


def test_a_false_seed_or_a_known_boundary_meets_no_challenge():
    assert not all(goals("seed", seeds=[[0.4, -0.5, 1], [-0.4, 0.5, 0]]))
    circle = "def rule(X, y):\n    return lambda x: np.hypot(*x.T) < 1.43"
    assert goals("rings", code=circle) == [True, False, True, True]
