"""The contract that every rule keeps: input is validated once, here, and settings in ``fit``."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lecturelib._tables import refuse_text_columns

# Squares of numbers beyond this, or below its inverse, leave the range of float64.
LARGEST_COORDINATE = 1e150

Fit = TypeVar("Fit", bound=Callable[..., Any])


def all_or_nothing(fit: Fit) -> Fit:
    """If `fit` fails or is interrupted, leave the rule as it was: never half of one fit."""

    @functools.wraps(fit)
    def guarded(rule: Any, *args: Any, **kwargs: Any) -> Any:
        before = vars(rule).copy()
        try:
            return fit(rule, *args, **kwargs)
        except BaseException:
            rule.__dict__ = before
            raise

    return cast(Fit, guarded)


class Rule(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier that computes on float64 rows and on class codes 0, 1, …

    The code of a label is its position in ``classes_``, so ``classes_[codes]`` translates a
    prediction back. Validated arrays may be the caller's own: never write to them.
    """

    def _validate_training(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return the rows and their class codes; set ``classes_`` and ``n_features_in_``."""
        refuse_text_columns(X, "X")
        rows, labels = validate_data(self, X, plain_labels(y), dtype=np.float64, order="C")
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        return rows, codes

    def _validate_features(self, X: ArrayLike, *, reset: bool = True) -> np.ndarray:
        """Return the rows alone; with `reset` they are those of training."""
        refuse_text_columns(X, "X")
        return validate_data(self, X, dtype=np.float64, order="C", reset=reset)

    def _validate_queries(self, X: ArrayLike) -> np.ndarray:
        """Return the rows to classify, once sure that they match those of ``fit``."""
        check_is_fitted(self)
        return self._validate_features(X, reset=False)


class BinaryRule(Rule):
    """A rule for two classes. A sample that happens to hold only one of them is accepted."""

    def _validate_training(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        rows, codes = super()._validate_training(X, y)
        if len(self.classes_) > 2:
            # One against the rest compares scores, so it needs a rule that has them.
            remedy = (
                f"wrap {type(self).__name__} in sklearn.multiclass.OneVsRestClassifier"
                if hasattr(self, "predict_proba") or hasattr(self, "decision_function")
                else "use a rule for many, such as KNNClassifier"
            )
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} classes: "
                f"keep two, or {remedy}."
            )
        return rows, codes

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def check_range(rows: np.ndarray, *, smallest: float = 1 / LARGEST_COORDINATE) -> np.ndarray:
    """Return the rows, or raise if they are too large or too small for squared distances."""
    size = max(rows.max(), -rows.min())
    if size > LARGEST_COORDINATE or 0 < size < smallest:
        raise ValueError(
            f"The largest value in X has size {size:.3g}, at which squared distances overflow "
            "or vanish. Rescale X, for example with sklearn.preprocessing.MaxAbsScaler."
        )
    return rows


def plain_labels(y: ArrayLike) -> ArrayLike:
    """Unwrap a pandas column, whose boolean categories scikit-learn would turn into floats."""
    return y.to_numpy() if hasattr(y, "to_numpy") else y
