"""Empirical risk minimisation: the member of a class that makes the fewest training errors."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from lecturelib._settings import as_count
from lecturelib.rules._base import BinaryRule, all_or_nothing
from lecturelib.rules.erm_search import Intervals, Stump, best_halfplane, best_intervals, best_stump

Classifier = Callable[[np.ndarray], ArrayLike]

# The number of columns that each family needs; None is any number.
FAMILIES = {"thresholds": 1, "intervals": 1, "stumps": None, "halfplanes": 2}


class ERMClassifier(BinaryRule):
    """Choose from a class 𝒞 a minimiser of L̂ₙ(g) = (1/n) Σᵢ 1{g(Xᵢ) ≠ Yᵢ}.

    The minimum is that of the 0–1 loss itself, and is exact for the floating-point numbers in X,
    however close or nearly collinear they are. Here "1" means ``classes_[1]``. A boundary is put
    midway between the points that it parts, and the named families hold both constant classifiers.

    Parameters
    ----------
    family : str or list of functions, default "stumps"
        The class 𝒞.

        - ``"thresholds"``: 1{x > t} and 1{x ≤ t} on the line. Time O(n log n).
        - ``"intervals"``: 1 on a union of at most `m` intervals of the line. Time
          O(n log n + mn), for mn up to 10¹⁰.
        - ``"stumps"``: a threshold on any one of the d columns. Time O(dn log n).
        - ``"halfplanes"``: 1{w·x + c > 0} in the plane. Time O(n² log n) and memory O(n), for up
          to 20,000 distinct points. Samples that are nearly all on one line need integer
          arithmetic throughout, and take many times as long.
        - A list of functions, each mapping X of shape (n, d) to n zeros and ones, or booleans.
          The first of those with the fewest errors is chosen.
    m : int, default 1
        The greatest number of intervals. Other families ignore it.

    Attributes
    ----------
    empirical_risk_ : float
        The minimum of L̂ₙ over 𝒞, which is the training error of ``predict``.
    classifier_ : callable
        The minimiser, a function from X to zeros and ones. A threshold or stump has ``feature``,
        ``threshold`` and ``above`` (whether it says 1 above the threshold); a union has ``ends``,
        the pairs of its intervals (left, right]; a half-plane has ``coef`` and ``intercept``.
    breakpoints_ : ndarray or None
        On the line, the points where the prediction changes, in order, as ``model.risk`` takes
        them. None for a list of functions and in higher dimensions.

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3], [4]], [0, 1, 1, 0, 1]
    >>> rule = ERMClassifier(family="thresholds").fit(X, y)
    >>> rule.classifier_, rule.empirical_risk_
    (Stump(feature=0, threshold=0.5, above=True), 0.2)
    >>> rule = ERMClassifier(family="intervals", m=2).fit(X, y)
    >>> rule.classifier_, rule.empirical_risk_
    (Intervals(ends=((0.5, 2.5), (3.5, inf))), 0.0)
    >>> rule.breakpoints_
    array([0.5, 2.5, 3.5])
    """

    def __init__(self, *, family: str | Sequence[Classifier] = "stumps", m: int = 1) -> None:
        self.family = family
        self.m = m

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Search the whole class for the fewest errors on (X, y)."""
        _check_family(self.family)
        m = as_count(self.m, "m")
        rows, codes = self._validate_training(X, y)
        if isinstance(self.family, str):
            # An infinite class cannot be listed, so a search finds the one member worth trying.
            candidates: Sequence[Classifier] = [_search(self.family, m, rows, codes)]
        else:
            candidates, codes = self.family, self._name_both_classes(codes)

        risks = [np.mean(_apply(g, rows) != codes) for g in candidates]
        self.classifier_ = candidates[int(np.argmin(risks))]
        self.empirical_risk_ = float(min(risks))
        self.breakpoints_ = _breakpoints(self.classifier_) if rows.shape[1] == 1 else None
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Label the rows of X with the chosen classifier."""
        rows = self._validate_queries(X)
        return self.classes_[_apply(self.classifier_, rows)]

    def _name_both_classes(self, codes: np.ndarray) -> np.ndarray:
        """A listed function may answer with a class that the sample happens to lack."""
        if len(self.classes_) == 2:
            return codes
        (label,) = self.classes_.tolist()
        if label not in (0, 1):
            raise ValueError(
                f"y has only one class, {label!r}, so it is unknown whether the functions in "
                "family call it 0 or 1. Code y as 0 and 1, or include both classes."
            )
        self.classes_: np.ndarray = np.array([0, 1], dtype=self.classes_.dtype)
        return codes + int(label)


def _check_family(family: object) -> None:
    named = isinstance(family, str) and family in FAMILIES
    listed = isinstance(family, Sequence) and len(family) > 0 and all(map(callable, family))
    if not (named or listed):
        raise ValueError(
            f"family must be one of {', '.join(map(repr, FAMILIES))}, or a non-empty list of "
            f"functions of X; got {family!r}."
        )


def _search(family: str, m: int, X: np.ndarray, codes: np.ndarray) -> Classifier:
    columns = FAMILIES[family]
    if columns not in (None, X.shape[1]):
        raise ValueError(
            f"family={family!r} needs X of shape (n, {columns}); X has {X.shape[1]} feature(s). "
            "Select the columns to use, or choose family='stumps', which takes any number."
        )
    gains = 2 * codes - 1
    if family == "halfplanes":
        return best_halfplane(X, gains)
    if family == "intervals":
        return best_intervals(X[:, 0], gains, m)
    return best_stump(X, gains)


def _apply(g: Classifier, X: np.ndarray) -> np.ndarray:
    """Return g(X) as class codes. g gets a copy, since it may write to its argument."""
    labels = np.asarray(g(X.copy()))
    if labels.shape not in ((len(X),), (len(X), 1)):
        raise ValueError(
            f"Each function in family must return one label for each row of X; {g!r} returned "
            f"shape {labels.shape} for {len(X)} rows. Take a column as X[:, 0]."
        )
    if not ((labels == 0) | (labels == 1)).all():
        raise ValueError(
            f"Each function in family must return 0 (for the first class) or 1 (for the second), "
            f"or booleans; {g!r} returned other values. Compare a score with 0, as in score > 0."
        )
    return labels.ravel().astype(int)


def _breakpoints(g: Classifier) -> np.ndarray | None:
    if not isinstance(g, Stump | Intervals):
        return None
    ends = np.ravel(g.threshold if isinstance(g, Stump) else g.ends)
    return ends[np.isfinite(ends)]
