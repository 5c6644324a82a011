"""Self-training on labels as people bring them, and as a scikit-learn estimator."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import lecturelib as ll

pytestmark = pytest.mark.filterwarnings("ignore:.*empty ball or cell")

X = [[0], [10], [1], [9], [100]]
WORDS = ["a", "b", -1, -1, -1]
NUMBERS = [0, 1, -1, -1, -1]


def fit(y, X=X, **settings):
    return ll.SequentialSelfTraining(**{"h": 2} | settings).fit(X, y)


def test_far_rows_stay_unlabelled_and_are_counted():
    with pytest.warns(UserWarning, match="2 of 2 unlabelled rows stay -1") as caught:
        rule = fit([0, 1, -1, -1], [[0], [1], [100], [100.1]])
    assert rule.transduction_.tolist() == [0, 1, -1, -1]
    assert rule.order_.size == 0
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        (NUMBERS, [0, 1]),
        (tuple(NUMBERS), [0, 1]),
        ([-2, 7, -1, -1, -1], [-2, 7]),
        ([False, True, -1, -1, -1], [False, True]),
        (np.array(NUMBERS, dtype=np.int8), [0, 1]),
        (np.array(NUMBERS, dtype=float), [0, 1]),
        (np.array(NUMBERS, dtype=object), [0, 1]),
        (pd.Series(NUMBERS, index=[4, 3, 2, 1, 0]), [0, 1]),
        (pd.Series(NUMBERS, dtype="Int64"), [0, 1]),
        (pd.Series(NUMBERS, dtype="category"), [0, 1]),
        (WORDS, ["a", "b"]),
        (np.array(WORDS), ["a", "b"]),
        (np.array(WORDS, dtype=object), ["a", "b"]),
        (np.array(["a", "b", -1.0, -1.0, -1.0]), ["a", "b"]),
        (pd.Series(WORDS), ["a", "b"]),
        (pd.Series(WORDS, dtype="string"), ["a", "b"]),
        (pd.Series(WORDS, dtype="category"), ["a", "b"]),
        (pd.Series(["a", "b", None, None, None]).astype(object).fillna(-1), ["a", "b"]),
    ],
)
def test_the_marker_is_never_a_class(y, classes):
    before = list(y)
    with pytest.warns(UserWarning, match="1 of 3"):
        rule = fit(y)
    assert rule.classes_.tolist() == classes
    assert rule.transduction_.tolist() == [*classes, *classes, -1]
    assert rule.predict([[0.5], [9.5]]).tolist() == classes
    assert rule.score(X, y) == 1
    assert list(y) == before


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([-1] * 5, "no labelled row: -1 marks an unlabelled row"),
        (["-1"] * 5, "no labelled row: -1 marks an unlabelled row"),
        ([-1, 1, 1, -1, 1], "only one class, 1: -1 marks an unlabelled row.*recode"),
        ([0, 1, np.nan, np.nan, -1], "missing values.*-1"),
        (np.array([0, 1, np.nan, np.nan, -1]), "missing values.*-1"),
        (["a", "b", np.nan, -1, -1], "missing values.*-1"),
        (["a", "b", None, -1, -1], "missing values.*-1"),
        (pd.Series([0, 1, None, 0, 1], dtype="Int64"), "missing values.*-1"),
        (pd.Series(["a", "b", None, "a", "b"], dtype="string"), "missing values.*-1"),
        (pd.Series(["a", "b", None, "a", "b"], dtype="category"), "missing values.*-1"),
        (np.array(NUMBERS).astype(np.uint8), r"uint8 and holds 255.*astype\(int\)"),
        (np.array(NUMBERS).astype(np.uint64), "uint64 and holds"),
        (list(np.array(NUMBERS).astype(np.uint8)), "uint8 and holds 255"),
        (np.array(WORDS, dtype="U1"), r"holds '-'.*astype\(object\)"),
        ([0.5, 1.5, -1, -1, -1], "continuous"),
        ([0, 1, -1], "inconsistent numbers of samples"),
    ],
)
def test_bad_labels_are_explained(y, message):
    with pytest.raises(ValueError, match=message):
        fit(y)


@pytest.mark.parametrize("dtype", [int, np.uint8, bool, "U1"])
def test_nothing_unlabelled(dtype):
    y = np.array([0, 1, 1, 0, 1]).astype(dtype)
    rule = fit(y)
    assert rule.order_.size == rule.confidence_.size == 0
    np.testing.assert_array_equal(rule.transduction_, y, strict=True)


@pytest.mark.parametrize("convert", [pd.DataFrame, np.uint8, np.float32, np.asfortranarray])
def test_any_table_of_numbers_gives_the_same_fit(convert):
    pixels = np.random.default_rng(0).integers(256, size=(80, 2))
    y = [0, 1] + [-1] * 78
    rule, expected = (fit(y, table, h=70) for table in (convert(pixels), pixels.astype(float)))
    assert rule.order_.tolist() == expected.order_.tolist()
    assert rule.transduction_.tolist() == expected.transduction_.tolist()


@pytest.mark.parametrize("h", [0, -1, np.nan, np.inf, "wide", None])
def test_bad_radius(h):
    with pytest.raises(ValueError, match=r"h must be.*positive finite number"):
        fit(NUMBERS, h=h)


def test_bad_choice_for_unreached_rows():
    with pytest.raises(ValueError, match="unreached must be one of 'warn', 'nearest'"):
        fit(NUMBERS, unreached="fill")


def test_memory_is_bounded_when_every_ball_holds_every_point():
    points = np.random.default_rng(0).uniform(size=(10_000, 1))
    tracemalloc.start()
    rule = fit([0, 1, 1] + [-1] * 9997, points, h=5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # the graph's indices alone would take 400 MB
    assert rule.order_.tolist() == list(range(3, 10_000))
    np.testing.assert_array_equal(rule.confidence_, np.arange(2, 9999) / np.arange(3, 10_000))


def test_score_weighs_the_labelled_rows_only():
    rule = fit(NUMBERS, unreached="nearest")
    assert rule.score(X, [0, 0, -1, 1, -1], sample_weight=[1, 2, 50, 5, 50]) == 6 / 8
    with pytest.raises(ValueError, match="a score needs a labelled row"):
        rule.score(X, [-1] * 5)


def test_grid_search_over_a_pipeline_finds_the_radius_that_separates():
    rng = np.random.default_rng(0)
    truth = np.arange(120) % 2
    points = rng.uniform(size=(120, 1)) + 3 * truth[:, None]
    y = np.where(np.arange(120) % 10 < 2, truth, -1)
    pipeline = make_pipeline(StandardScaler(), ll.SequentialSelfTraining())
    search = GridSearchCV(pipeline, {"sequentialselftraining__h": [50, 0.5]}, cv=KFold(3))
    assert search.fit(points, y).cv_results_["mean_test_score"].tolist() == [0.5, 1]


def test_scikit_learn_checks_fail_only_where_minus_one_is_a_class():
    results = check_estimator(ll.SequentialSelfTraining(), on_fail=None, on_skip=None)
    failures = {r["check_name"]: str(r["exception"]) for r in results if r["status"] == "failed"}
    assert list(failures) == ["check_classifiers_classes"], failures
    assert "-1 marks an unlabelled row" in failures["check_classifiers_classes"]


@pytest.mark.parametrize("unit", [0.01, 1, 100])
def test_auto_keeps_repeated_points_apart_in_any_unit(unit):
    truth = np.repeat([0, 1], 50)
    given = np.where(np.arange(100) % 50 == 0, truth, -1)
    rule = ll.SequentialSelfTraining(h="auto").fit(unit * truth[:, None], given)
    np.testing.assert_array_equal(rule.transduction_, truth)
