"""The plug-in rule: the Bayes rule with an estimate in place of η."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from lecturelib._settings import is_object_with
from lecturelib.rules._base import BinaryRule, all_or_nothing


class PlugInClassifier(BinaryRule):
    """Estimate η by regression on the 0–1 labels, and predict 1 where ηₙ(x) > 1/2.

    Whatever the estimate, L(gₙ) − L* ≤ 2 E|ηₙ(X) − η(X)|. Time and memory are the regressor's.

    Parameters
    ----------
    regressor : object with ``fit`` and ``predict``
        A scikit-learn regressor, or a plain class of your own. A copy of it is fitted, on float
        rows and on labels coded 0.0 and 1.0 in the order of ``classes_``.

    Attributes
    ----------
    regressor_ : object
        The fitted copy.
    classes_ : ndarray
        The two labels seen in ``fit``, sorted.

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> rule = PlugInClassifier(LinearRegression()).fit([[0], [1], [2], [3]], [0, 0, 1, 1])
    >>> rule.predict([[1], [2]])
    array([0, 1])
    >>> rule.predict_proba([[2], [9]]).round(2)
    array([[0.3, 0.7],
           [0. , 1. ]])
    """

    def __init__(self, regressor: Any) -> None:
        self.regressor = regressor

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit a copy of the regressor to rows ``X`` of shape (n, d) and two classes ``y``."""
        if not is_object_with(self.regressor, "fit", "predict"):
            raise TypeError(
                "regressor must be an object with fit and predict, such as LinearRegression() "
                f"with its parentheses; got {self.regressor!r}."
            )
        rows, codes = self._validate_training(X, y)
        self.regressor_ = clone(self.regressor, safe=False)
        self.regressor_.fit(rows, codes.astype(float))
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the second class where ηₙ(x) > 1/2, and the first elsewhere."""
        codes = (self._eta(X) > 1 / 2).astype(int)
        return self.classes_[codes]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the columns 1 − ηₙ(x) and ηₙ(x), with the estimate clipped to [0, 1]."""
        eta = self._eta(X)
        return np.column_stack([1 - eta, eta])[:, : len(self.classes_)]

    def _eta(self, X: ArrayLike) -> np.ndarray:
        queries = self._validate_queries(X)
        eta = np.asarray(self.regressor_.predict(queries), dtype=float)
        if eta.shape not in {(len(queries),), (len(queries), 1)}:
            raise ValueError(
                f"regressor.predict must return one number for each of the {len(queries)} rows; "
                f"got shape {eta.shape}."
            )
        if np.isnan(eta).any():
            raise ValueError(
                f"regressor.predict returned NaN for {np.isnan(eta).sum()} of {len(queries)} rows. "
                "Give it a value to fall back on, such as the mean of y."
            )
        # A sample of one class has no code 1 to estimate.
        return eta.ravel().clip(0, len(self.classes_) - 1)
