"""The Python that runs a reader's code in the page, here without a browser."""

import builtins
import sys

import numpy as np
import pytest
from page_exercise import attempt
from reader_code import Run

import lecturelib as ll


def ran(source):
    with Run() as run:
        run.execute(source)
    return run


@pytest.mark.parametrize(
    ("source", "line", "ending"),
    [
        ("x = 1\nif x\n", 2, "SyntaxError: expected ':'"),
        ("def f():\n    return f()\nf()", 2, "RecursionError: maximum recursion depth exceeded"),
        ("\nnp.linalg.inv(np.zeros((2, 2)))", 2, "LinAlgError: Singular matrix"),
        ("import no_such_package.part", 1, "only numpy and Python's standard library."),
        ("input('k?')", 1, "Write the value in the code."),
        ("raise SystemExit(3)", 1, "SystemExit: 3"),
        ("raise ValueError('x' * 10**6)", 1, "[The rest of the output is cut.]"),
    ],
)
def test_an_error_is_told_in_the_readers_lines(source, line, ending):
    run = ran(source)
    assert run.line == line
    assert f"Line {line}" in run.error
    assert run.error.strip().endswith(ending)
    assert len(run.error.splitlines()) <= 5


@pytest.mark.parametrize(
    ("source", "kept"),
    [("print('x' * 10**6)", "x" * 10_000 + "\n"), ("for i in range(999): print()", "\n" * 200)],
    ids=["characters", "lines"],
)
def test_long_output_is_cut_once(capsys, source, kept):
    assert ran(source).error == ""
    assert capsys.readouterr().out == kept + "[The rest of the output is cut.]\n"


def test_nothing_outlives_a_run():
    def settings():
        return np.max, np.random.seed, np.geterr(), np.get_printoptions(), sys.getrecursionlimit()

    before = settings()
    run = ran(
        "import builtins, sys\nx = builtins.leak = np.max = np.random.seed = 0\n"
        "np.seterr(all='raise'); np.set_printoptions(precision=1); sys.setrecursionlimit(5000)"
    )
    assert run.error == ""
    assert settings() == before
    assert not hasattr(builtins, "leak")
    assert "NameError" in ran("x").error


@pytest.mark.parametrize(
    "ending",
    [
        "",
        "ll.check('knn-vote', f, strict=True)",
        "from lecturelib import check\ncheck('knn-vote', f)\ncheck(id='knn-vote', answer=f)",
        "ll.check('another-exercise', print)",
    ],
)
@pytest.mark.parametrize("body", ["return 0", "return 1 // 0", "...", "k + 1", "print(k)"])
def test_the_verdict_is_that_of_check_and_comes_once(capsys, ending, body):
    source = f"def f(X, y, x, k):\n    {body}\n"
    message = attempt("knn-vote", "f", source + ending)["message"]
    assert capsys.readouterr().out == ""
    with Run() as run:
        ll.check("knn-vote", run.execute(source)["f"])
    assert capsys.readouterr().out == message + "\n"


def test_an_error_inside_the_marked_function_has_its_line():
    marked = attempt("knn-vote", "f", "def f(X, y, x, k):\n    order = 1\n    return ordr")
    assert (marked["result"], marked["line"]) == ("wrong", 3)
    assert marked["error"].startswith("Line 3, in f\n    return ordr\nNameError")
