"""`check` as a student meets it, on the manual's exercise and a few made for the purpose."""

import re
from fractions import Fraction

import numpy as np
import pytest
from scipy import sparse

import lecturelib as ll
from lecturelib import exercises
from lecturelib._language import Text
from lecturelib.exercises import Exercise, mark
from lecturelib.exercises._engine import marking, messages
from tests.exercises import manual


def defined_by(source):
    names = {"np": np, "ll": ll, "Text": Text}
    exec(source, names)
    return names


(VOTE,) = defined_by(manual.MODULE)["EXERCISES"]
SEPARATE = Exercise(
    id="separate",
    reference=lambda X, y: np.array([1.0, 0.0]),
    cases=lambda rng: [(np.array([[1.0, 2.0], [-1.0, 2.0]]), np.array([1, 0]))],
    judge=defined_by(manual.JUDGE)["_separates"],
)


def returning(expected, *case):
    return Exercise(id="fixed", reference=lambda x=0: expected, cases=lambda rng: [case])


@pytest.fixture
def check(monkeypatch, capsys):
    """`ll.check` on the manual's exercise, returning what it prints."""
    monkeypatch.setattr(marking, "all_exercises", lambda: [SEPARATE, VOTE])

    def printed(answer, **settings):
        assert ll.check("demo-vote", answer, **settings) is None
        return capsys.readouterr().out

    yield printed
    ll.set_language("en")


def test_a_new_module_is_found_by_being_there(tmp_path, monkeypatch, capsys):
    (tmp_path / "demo.py").write_text(manual.MODULE, encoding="utf-8")
    monkeypatch.setattr(exercises, "__path__", [str(tmp_path)])
    defined_by(manual.STARTER)
    defined_by(manual.ANSWER)
    starter, solution = capsys.readouterr().out.splitlines()
    assert starter.startswith("demo-vote: not attempted")
    assert solution == "demo-vote: correct on all 14 cases."


def test_the_names_for_authors_are_also_in_their_own_modules():
    names = defined_by(
        "from lecturelib._language import Text\n"
        "from lecturelib.exercises._exercise import Case, Exercise"
    )
    assert all(names[name] is getattr(exercises, name) for name in ("Case", "Exercise", "Text"))


def test_the_manuals_cases_file_holds():
    cases = defined_by(manual.CASES)
    assert cases["NUMBERS"]["bayes-constant-eta"]() == pytest.approx(0.3)
    assert mark(VOTE, *cases["RIGHT"]["demo-vote"]).status == "correct"
    for answer, phrase in cases["WRONG"]["demo-vote"]:
        assert phrase in mark(VOTE, answer).diagnosis


def test_a_failure_shows_the_smallest_input_both_results_and_the_mistake(check):
    headline, *rest = check(lambda labels: int(2 * sum(labels) >= len(labels))).splitlines()
    assert re.fullmatch(r"demo-vote: not right yet. It fails on \d of 14 cases; .*", headline)
    assert rest == [
        "  labels = [0, 1]",
        "  returned: 1",
        "  expected: 0",
        "Likely cause: a tie goes to class 1, but it should go to class 0.",
    ]


def test_smallest_means_fewest_entries_not_first():
    exercise = Exercise(id="sum", reference=lambda x: sum(x), cases=lambda rng: [([1, 2],), ([7],)])
    assert "x = [7]" in mark(exercise, lambda x: 0).message


def test_agreeing_with_a_mistake_on_one_case_does_not_earn_its_name(check):
    message = check(lambda labels: 1)
    assert "labels = [0, 1]" in message
    assert "Likely cause" not in message


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (np.True_, 1),
        (np.float32(0.1), 0.1),
        (Fraction(1, 3), 1 / 3),
        (3.0000000001, 3),
        ([True, False], np.array([1, 0])),
        (range(3), np.arange(3)),
        (iter([1, 2]), [1, 2]),
        (sparse.eye_array(2), np.eye(2)),
        ([[1, 2], 3], (np.array([1.0, 2.0]), 3)),
        ([], np.empty((0, 2))),
        ([[1, 0], [0, 0]], {(0, 0), (1, 0)}),
        ({"a": [1]}, {"a": np.ones(1)}),
        (np.inf, np.inf),
        (float(3**50), 3**50),
        (np.str_("left"), "left"),
    ],
)
def test_any_carrier_of_the_right_value_passes(result, expected):
    assert mark(returning(expected), lambda: result).status == "correct"


@pytest.mark.parametrize(
    ("result", "expected", "diagnosis"),
    [
        (0.1001, 0.1, ""),
        (10**9 + 1, 10**9, ""),
        (np.nan, 0.0, ""),
        ({1}, {1, 2}, ""),
        (np.ones(2), "left", ""),
        ("1", 1, "not of the kind"),
        (1j, 0, "not of the kind"),
        ([1, None], [1, np.nan], "not of the kind"),
        ([[1], [1, 2]], [1, 2], "not of the kind"),
        (1, np.ones(3), "it is a single number, and should be an array of shape (3,)"),
        (np.ones((3, 1)), np.ones(3), "it is an array of shape (3, 1)"),
        (np.ones(3), (np.ones(3), 0), "should be a tuple of length 2"),
        ((np.ones(3), 0), np.ones(3), "it is a tuple of length 2"),
        ((np.ones(2), 0), (np.ones(3), 0), "it is an array of shape (2,)"),
    ],
)
def test_a_wrong_value_or_form_fails(result, expected, diagnosis):
    verdict = mark(returning(expected), lambda: result)
    assert verdict.status == "wrong"
    assert diagnosis in verdict.diagnosis if diagnosis else not verdict.diagnosis


def unwritten(labels):
    raise NotImplementedError


BLANKS = [..., None, NotImplementedError, NotImplementedError()]


@pytest.mark.parametrize(
    "answer",
    [
        *BLANKS,
        *[lambda labels, blank=blank: blank for blank in [..., *BLANKS[2:], (..., ...)]],
        unwritten,
        lambda labels: None,
        lambda labels: ... / len(labels),
    ],
)
def test_not_attempted(check, answer):
    assert check(answer).startswith("demo-vote: not attempted")
    with pytest.raises(AssertionError, match="not attempted"):
        check(answer, strict=True)


def second_label(labels):
    print("looking at", labels)
    return np.take(labels, 1)


def sorts_in_place(labels):
    labels.sort()
    return labels[(len(labels) - 1) // 2]


@pytest.mark.parametrize(
    ("answer", "phrase"),
    [
        (second_label, "Your function raised IndexError"),
        (second_label, "at the line: return np.take(labels, 1)"),
        (second_label, "  printed: looking at [1]\n  expected"),
        (sorts_in_place, "changed its argument labels"),
        (lambda labels: 1 if labels.mean() > 0.5 else None, "every branch"),
        (lambda: 0, "takes 0 positional arguments"),
        (1, "must be a function of (labels), but it is 1"),
        (np.array([1, 0]), "but it is [1, 0]"),
    ],
)
def test_a_broken_answer_gets_a_message_and_raises_only_if_strict(check, answer, phrase):
    message = check(answer)
    assert phrase in message
    assert "lecturelib" not in message
    with pytest.raises(AssertionError, match=re.escape(phrase)):
        check(answer, strict=True)


def test_output_of_a_right_answer_is_one_line(check):
    def noisy(labels):
        print(np.log(labels))
        return labels.mean() > 0.5

    assert check(noisy, strict=True) == "demo-vote: correct on all 14 cases.\n"


def test_a_judge_accepts_any_right_result_and_explains_the_rest():
    assert mark(SEPARATE, lambda X, y: [5, 1]).status == "correct"
    assert "not of the kind" in mark(SEPARATE, lambda X, y: "w").diagnosis
    assert "wrong shape" in mark(SEPARATE, lambda X, y: [1, 0, 0]).diagnosis
    assert mark(SEPARATE, lambda X, y: [0, 1]).message.splitlines()[1:] == [
        "  X = [[1.0, 2.0],",
        "       [-1.0, 2.0]]",
        "  y = [1, 0]",
        "  returned: [0, 1]",
        "  one right result: [1.0, 0.0]",
        "Some point is on the wrong side.",
    ]


def test_a_long_result_is_cut_and_its_first_wrong_entry_named():
    message = mark(returning(np.zeros(1000)), lambda: np.arange(1000) == 500).message
    assert "at [500], 1.0 instead of 0.0" in message
    assert len(message) < 400


def test_messages_hold_no_memory_address():
    assert "0x" not in mark(returning(0, np.random.default_rng(0)), lambda x: object()).message


def test_an_unknown_id_lists_the_nearest_first(check):
    with pytest.raises(ValueError, match=r"'demo_vote'\. The nearest ids are: demo-vote"):
        ll.check("demo_vote", ...)


def test_spanish(check):
    ll.set_language("es")
    assert "sin intentar" in check(...)
    assert "Causa probable: das el empate" in check(lambda labels: labels.mean() >= 0.5)


def test_both_languages_fill_the_same_fields():
    texts = [text for text in vars(messages).values() if isinstance(text, Text)]
    assert texts
    for text in texts:
        assert set(re.findall(r"{\w+}", text.en)) == set(re.findall(r"{\w+}", text.es))
