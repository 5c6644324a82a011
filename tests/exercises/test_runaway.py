"""Answers that never end, leave, or return nothing."""

import bdb
import signal
import sys
import textwrap
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lecturelib as ll

ID = "bayes-table-risk"
FIRST_CASE = "joint = [[0.3, 0.7]]"


def answer_with(body, **names):
    source = "import itertools, sys\ndef answer(joint):\n" + textwrap.indent(body, "    ")
    names["np"] = np
    exec(source, names)
    return names["answer"]


def complaint(answer, **settings):
    with pytest.raises(AssertionError, match="not right yet") as raised:
        ll.check(ID, answer, strict=True, **settings)
    return str(raised.value)


def right(joint):
    return 1 - joint.max(axis=1).sum()


def swallowing(body, caught=""):
    return f"while True:\n try:\n{textwrap.indent(body, '  ')}\n except {caught}:\n  pass"


ENDLESS = {
    "on one line": "while True: pass",
    "printing": "while True: print(joint); print(1, file=sys.stderr)",
    "in numpy": "while np.sum(joint) > 0: joint = np.abs(joint)",
    "in an expression": "return sum(1 for _ in itertools.count())",
    "in a generator": "while True: pass\nyield",
    "yielding": "while True: yield 1",
    "an endless result": "return itertools.repeat(1)",
    "catching Exception": swallowing("while True: pass", "Exception"),
    "a bare except": swallowing("while True: pass"),
    "nested bare excepts": swallowing(swallowing("(lambda: [0 for _ in range(99)])()")),
    "in a with": "with np.errstate(under='raise'):\n while True: pass",
    "in finally": "try:\n while True: pass\nfinally:\n while True: pass",
    "catching a recursion": "def again(): again()\n" + swallowing("again()"),
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_its_input_named(body, capsys):
    before = sys.gettrace()
    message = complaint(answer_with(body), timeout=0.2)
    assert "time limit of 0.2 s" in message
    assert "joint = [[" in message
    assert len(message) < 2000
    assert capsys.readouterr() == ("", "")
    assert sys.gettrace() is before
    assert not tracemalloc.is_tracing()
    assert sys.exception() is None
    assert np.geterr()["under"] == "ignore"


def test_the_limit_holds_in_several_threads():
    answer, stdout = answer_with(ENDLESS["a bare except"]), sys.stdout
    with ThreadPoolExecutor() as pool:
        checks = [pool.submit(complaint, answer, timeout=limit) for limit in (0.1, 0.2)]
    assert all("time limit" in check.result() for check in checks)
    assert sys.stdout is stdout


def test_the_limit_is_for_the_whole_check_and_earlier_cases_count():
    verdict = ll.exercises.mark(ID, lambda joint: time.sleep(0.25) or right(joint), timeout=1)
    assert verdict.status == "wrong"
    assert 0 < verdict.passed <= 3 < verdict.total


@pytest.mark.parametrize("growth", ["kept.append(np.ones(10**5))", "kept += kept + [0]"])
def test_a_loop_that_fills_the_memory_is_stopped_early(growth):
    message = complaint(answer_with("kept = []\n" + swallowing(growth)), timeout=30)
    assert "memory limit" in message
    assert FIRST_CASE in message


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("sys.exit()", "SystemExit"),
        ("exit()", "SystemExit"),
        ("raise GeneratorExit", "GeneratorExit"),
        ("return answer(joint)", "RecursionError"),
        ("return [0] * sys.maxsize", "MemoryError"),
        ("return input()", "EOFError"),
    ],
)
def test_leaving_is_wrong(body, error):
    assert f"raised {error}" in complaint(answer_with(body))
    assert not sys.stdin.closed


def test_exit_does_not_shut_down_a_notebook():
    answer = answer_with("exit()", exit=pytest.fail)
    assert "raised SystemExit" in complaint(answer)
    assert answer.__globals__["exit"] is pytest.fail


@pytest.mark.parametrize("body", ["interrupt()", swallowing("interrupt()")])
def test_ctrl_c_interrupts(body, request):
    # A job that a shell starts in the background ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    with pytest.raises(KeyboardInterrupt):
        ll.check(ID, answer_with(body, interrupt=lambda: signal.raise_signal(signal.SIGINT)))


def test_an_answer_that_prints_its_result_is_shown_it():
    message = complaint(lambda joint: print(round(right(joint), 3)))
    assert "printed: 0.3\n" in message
    assert "returned nothing" in message


@pytest.mark.parametrize("body", ["risk = 1 - joint.max(axis=1).sum()", "...\njoint.max()"])
def test_a_forgotten_return_is_an_attempt(body):
    assert "returned nothing" in complaint(answer_with(body))


@pytest.mark.parametrize("body", ["...", "pass", "'Docstring.'\n...", "return", "return ..."])
def test_an_empty_body_is_not_an_attempt(body):
    assert ll.exercises.mark(ID, answer_with(body)).status == "not attempted"


def test_a_debugger_still_stops_in_the_answer_and_the_clock_waits_for_it():
    stops = []

    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            if frame.f_code is right.__code__:
                time.sleep(0 if stops else 1.6)
                stops.append(frame.f_lineno)
            self.set_continue()

    debugger, before = Debugger(), sys.gettrace()
    debugger.set_break(__file__, right.__code__.co_firstlineno + 1)
    try:
        verdict = debugger.runcall(ll.exercises.mark, ID, right, timeout=1.5)
    finally:
        debugger.clear_all_breaks()
        sys.settrace(before)
    assert verdict.status == "correct"
    assert len(stops) == verdict.total


@pytest.mark.parametrize(
    ("name", "value"),
    [("seed", bad) for bad in (-1, 0.5, "1", None)]
    + [("timeout", bad) for bad in (0, -1, np.nan, "10", None, True)],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        ll.check(ID, ..., **{name: value})


def test_the_seed_chooses_the_cases():
    def seen(seed):
        tables = []
        ll.check(ID, lambda joint: tables.append(joint.tolist()), seed=seed)
        return tables

    assert seen(1) == seen(1) != seen(2)
