"""The semi-supervised algorithm of Cholaquidis, Fraiman and Sued."""

import warnings
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import accuracy_score
from sklearn.utils.validation import check_consistent_length

from lecturelib._language import Text
from lecturelib._progress import progress
from lecturelib._settings import as_choice
from lecturelib.rules._bandwidth import PROBES, flood_radius, is_auto
from lecturelib.rules._base import Rule, all_or_nothing, check_range
from lecturelib.rules._contested import Contested
from lecturelib.rules._partial_labels import UNLABELLED, decode_labels, encode_labels, split_labels
from lecturelib.rules._search import Balls, spread_through
from lecturelib.rules.kernel import KernelClassifier
from lecturelib.rules.knn import KNNClassifier

# A rule of thumb: classes that meet in a valley mix in less than this share of the balls.
MOST_MIXED = 0.4


def _flood(balls: Balls, labels: np.ndarray, counts: np.ndarray) -> Iterator[tuple[int, float]]:
    """The algorithm: fill in `labels`, and yield each point as it is labelled, with its confidence.

    The steps are numbered as in the book. A candidate whose ball holds one class has confidence
    1, the most there is, so such candidates go first. Only the others need their votes counted.
    """
    by_rank = np.argsort(-counts, kind="stable")  # step 3: fullest ball, then lowest row
    rank = np.argsort(by_rank)
    point_at, rank_of = by_rank.data, rank.data  # one item at a time, these views are faster
    heap: list[int] = []  # the candidates, by rank
    contested = Contested(balls, labels, rank, priority=_confidence)
    heard: list[tuple[int, ...]] = [()] * len(labels)  # the classes in each point's ball
    yet_to_hear = [labels == UNLABELLED for _ in range(labels.max() + 1)]

    def spread(point: int, label: int) -> None:
        """Label a point (step 4). Its neighbours get its vote, and become candidates (step 1)."""
        labels[point], ball, waiting = label, balls[point], yet_to_hear[label]
        for neighbour in ball[waiting.take(ball)].tolist():
            if not heard[neighbour]:
                heappush(heap, rank_of[neighbour])
            heard[neighbour] += (label,)
            waiting[neighbour] = False
        contested.vote(ball, label)

    for seed in np.flatnonzero(labels != UNLABELLED).tolist():
        spread(seed, labels.item(seed))
    while heap or contested:  # step 1: stop when there is no candidate
        if heap:  # steps 2 and 3: the first by rank of those with confidence 1
            point = point_at[heappop(heap)]
            if len(heard[point]) > 1:
                contested.add(point)
                continue
            label, confidence = heard[point][0], 1.0
        else:  # steps 2 and 3: the greatest confidence, then the first by rank
            point, votes = contested.pop()
            label, confidence = int(votes.argmax()), float(_confidence(votes))  # 1 if η̂ > 1/2
        spread(point, label)
        yield point, confidence


def _confidence(votes: np.ndarray) -> np.ndarray:
    """max(η̂, 1 − η̂), as one division of two counts: equal fractions must give equal floats."""
    return votes.max(axis=0) / votes.sum(axis=0)


class SequentialSelfTraining(Rule):
    """Label a sample one point at a time, the surest first, starting from a few labelled rows.

    Let η̂(x) be the share of class 1 among the points labelled so far in the closed ball of
    radius h around x. Of the unlabelled points whose ball holds a labelled one, each step takes
    the one of largest confidence max(η̂, 1 − η̂). Ties go to the ball with the most points of the
    original unlabelled sample, then to the lowest row index. The point gets class 1 if and only
    if η̂ > 1/2, and votes from then on. So labels flood the dense regions first, and meet in the
    valleys of the density. With more classes the confidence is the largest share, and a tied
    vote goes to the first of ``classes_``.

    Parameters
    ----------
    h : float or "auto", default="auto"
        Radius of the balls, in Euclidean distance. "auto" is the median distance from a row to its
        ⌈√N⌉-th neighbour among all N rows. The median is over at most 2,000 rows spread through
        the sample, and leaves out distances of zero; if all are zero, the radius is small enough
        to keep the repeated points apart. It warns if N is below 25 or the square of the number of
        classes, or if the result shows that no valley parts the classes at that radius.
    unreached : {"warn", "nearest"}, default="warn"
        What becomes of rows that no chain of steps of length at most h joins to a labelled row.
        They stay -1, with a warning that counts them, or they take the label of the nearest row
        that has one when the algorithm stops.

    Attributes
    ----------
    classes_ : ndarray
        The sorted labels, without -1.
    h_ : float
        The radius used.
    transduction_ : ndarray of shape (N,)
        The label of each row of X, given or assigned, or -1 if it has none.
    order_ : ndarray of shape (steps,)
        The row labelled at each step. Given rows and unreached rows are not in it.
    confidence_ : ndarray of shape (steps,)
        The confidence at each step, aligned with ``order_``.
    ball_counts_ : ndarray of shape (N,)
        The number of originally unlabelled rows in each row's ball, which breaks ties. An
        unlabelled row counts itself.

    Notes
    -----
    Order and labels are exactly those of the definition. With m points a ball in low dimension,
    ``fit`` takes time O(N(m + log N)), and O(√N) more for each search among the points whose
    votes disagree. It holds the balls in memory O(Nm) if they fit in scikit-learn's
    ``working_memory`` (see ``sklearn.config_context``). Otherwise it searches for each ball when
    it is needed, which is slower and takes memory O(N) for each class. "auto" makes m about √N:
    on a very large sample, choose a smaller h.

    References
    ----------
    A. Cholaquidis, R. Fraiman and M. Sued, "On semi-supervised learning", arXiv:1805.09180.

    Examples
    --------
    >>> X = [[0], [1], [2], [3], [4], [4.5], [5]]
    >>> rule = SequentialSelfTraining(h=1).fit(X, [0, -1, -1, -1, -1, -1, 1])
    >>> rule.order_.tolist()
    [4, 3, 2, 5, 1]
    >>> rule.transduction_.tolist()
    [0, 0, 1, 1, 1, 1, 1]
    >>> rule.confidence_.tolist()
    [1.0, 1.0, 1.0, 1.0, 0.5]
    >>> rule.predict([[0.2], [3.7]]).tolist()
    [0, 1]
    """

    def __init__(self, *, h: float | str = "auto", unreached: str = "warn") -> None:
        self.h = h
        self.unreached = unreached

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Label the rows of X at which y is -1."""
        as_choice(self.unreached, "unreached", ("warn", "nearest"))
        rows = check_range(self._validate_features(X))
        self.classes_, codes = encode_labels(y)
        check_consistent_length(rows, codes)
        self.h_ = flood_radius(rows) if is_auto(self.h) else float(self.h)
        given = codes.copy()
        self._label(Balls(rows, self.h_), codes)
        self._settle_unreached(rows, codes)
        self.transduction_ = decode_labels(self.classes_, codes)
        labelled = codes != UNLABELLED
        self._window = KernelClassifier(h=self.h_).fit(rows[labelled], codes[labelled])
        self._window._widens = is_auto(self.h)
        if is_auto(self.h) and UNLABELLED in given and (doubt := self._doubt(rows, given)):
            warnings.warn(doubt, stacklevel=3)
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Each class's share of the rows, given or labelled by ``fit``, within ``h_`` of x.

        With ``h="auto"`` an empty ball widens until it holds the nearest of those rows. With a
        number, it weighs them all equally.
        """
        queries = self._validate_queries(X)
        return self._window.predict_proba(queries)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Classify new points by the window rule on the sample as ``fit`` labelled it.

        On the training rows this is a fresh vote, which can differ from ``transduction_``.
        """
        queries = self._validate_queries(X)
        return self.classes_[self._window.predict(queries)]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of ``predict`` on the rows at which y is not -1."""
        predicted = self.predict(X)
        labelled, labels = split_labels(y)
        check_consistent_length(predicted, labelled, sample_weight)
        if not labelled.any():
            raise ValueError("y is -1 (unlabelled) in every row: a score needs a labelled row.")
        weights = None if sample_weight is None else np.asarray(sample_weight)[labelled]
        return float(accuracy_score(labels, predicted[labelled], sample_weight=weights))

    def _doubt(self, rows: np.ndarray, given: np.ndarray) -> str | None:
        """Say why the labels that h="auto" gave are not to be trusted, if anything shows."""
        # N rows fill about √N balls. If those are few, or fewer than the classes, they span gaps.
        if len(rows) < (needed := max(5, len(self.classes_)) ** 2):
            return (
                f"A sample of {len(rows)} rows is too small for h='auto', which needs {needed}: "
                f"its radius, {self.h_:.4g}, may span the gaps between classes. Give h a number."
            )
        seeds = np.flatnonzero(given != UNLABELLED)
        upheld = given[seeds][self._window.predict(rows[seeds]) == given[seeds]]
        mixed = self._window.predict_proba(spread_through(rows, PROBES)).max(axis=1) < 1
        if lost := np.delete(self.classes_, upheld).tolist():
            sign = f"class {lost[0]!r} is outvoted around each of its own labelled rows"
        elif len(seeds) ** 2 < len(rows) and mixed.mean() > MOST_MIXED:
            sign = f"{mixed.mean():.0%} of the balls hold more than one class"
        else:
            return None
        return (
            f"No valley of the density parts the classes at h = {self.h_:.4g}: {sign}. Many labels "
            "may be wrong. Label more rows, or try a smaller h with unreached='nearest'."
        )

    def _label(self, balls: Balls, codes: np.ndarray) -> None:
        """Run the algorithm on `codes`, and record it."""
        self.ball_counts_ = balls.sizes + (codes == UNLABELLED)
        for seed in np.flatnonzero(codes != UNLABELLED).tolist():
            self.ball_counts_[balls[seed]] -= 1
        total, description = int(np.sum(codes == UNLABELLED)), Text("Labelling", "Etiquetando")
        run = progress(
            _flood(balls, codes, self.ball_counts_), total=total, description=description
        )
        steps = np.fromiter(run, dtype=[("point", np.intp), ("confidence", float)])
        self.order_, self.confidence_ = steps["point"].copy(), steps["confidence"].copy()

    def _settle_unreached(self, rows: np.ndarray, codes: np.ndarray) -> None:
        left = codes == UNLABELLED
        if not left.any():
            return
        if self.unreached == "nearest":
            codes[left] = KNNClassifier(k=1).fit(rows[~left], codes[~left]).predict(rows[left])
            return
        warnings.warn(
            f"{left.sum()} of {left.sum() + len(self.order_)} unlabelled rows stay -1: no chain "
            f"of steps of length at most h = {self.h_:.4g} joins them to a labelled row. Raise h, "
            "label some of them, or set unreached='nearest'.",
            stacklevel=4,
        )
