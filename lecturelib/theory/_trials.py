"""Fit a local average on fresh samples, and collect its weights at fresh queries."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.utils import gen_batches

from lecturelib._language import Text
from lecturelib._progress import progress
from lecturelib._settings import as_count, is_object_with
from lecturelib.models.model import Model

# The most weights, times the dimension, asked of a rule in one call.
BATCH_ENTRIES = 2**22
MAX_COORDINATES, MAX_REPEATS = 10**7, 10**6
# Loose enough for weights computed in single precision.
SUM_TOLERANCE = 1e-5

Batches = Iterator[tuple[np.ndarray, sparse.coo_array]]


def trials(
    model: Model, rule: Any, n: int, repeats: int, n_queries: int, rng: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray, Batches]]:
    """Yield each training X and y with its batches of (queries, their checked weights)."""
    for name, value in {"n": n, "n_queries": n_queries}.items():
        as_count(value, name, 1, MAX_COORDINATES // model.dim)
    as_count(repeats, "repeats", 1, min(MAX_REPEATS, MAX_COORDINATES // model.dim))
    if not is_object_with(rule, "fit", "weights"):
        raise TypeError(
            "rule must be an object with fit(X, y) and weights(X), such as KNNClassifier(k=5); "
            f"got {rule!r}."
        )
    for _ in progress(range(repeats), total=repeats, description=Text("Samples", "Muestras")):
        X, y = model.sample(n, random_state=rng)
        queries, _ = model.sample(n_queries, random_state=rng)
        yield X, y, _batches(rule, X, y, queries)


def looks_at_labels(rule: Any, X: np.ndarray, y: np.ndarray) -> bool:
    """Do the weights change when the labels are dealt to other rows?"""
    given, dealt = (next(_batches(rule, X, labels, X[:32]))[1] for labels in (y, np.sort(y)))
    return (given != dealt).nnz > 0


def _batches(rule: Any, X: np.ndarray, y: np.ndarray, queries: np.ndarray) -> Batches:
    rule, n = clone(rule, safe=False), len(X)
    rule.fit(X.copy(), y.copy())
    for chunk in gen_batches(len(queries), max(1, BATCH_ENTRIES // (n * queries.shape[1]))):
        batch = queries[chunk]
        yield batch, _checked_weights(rule.weights(batch.copy()), (len(batch), n))


def _checked_weights(given: Any, shape: tuple[int, int]) -> sparse.coo_array:
    if np.shape(given) != shape:
        raise ValueError(
            f"rule.weights must have a row for each query and a column for each training point, "
            f"here {shape}; got shape {np.shape(given)}."
        )
    # Compressing adds up the entries that a sparse matrix may list twice.
    weights = sparse.csr_array(given, dtype=float)
    weights.sum_duplicates()
    if (weights.data < 0).any():
        raise ValueError(
            f"rule.weights gave a negative weight, {weights.data.min():.3g}. Stone's theorem is "
            "about averages: make every weight at least 0."
        )
    sums = weights.sum(axis=1)
    wrong = sums[~np.isclose(sums, 1, rtol=0, atol=SUM_TOLERANCE)]
    if len(wrong):
        raise ValueError(
            f"Each row of rule.weights must sum to 1; one sums to {wrong[0]:.6g}. Divide each row "
            "by its sum, and give 1/n to every point where that sum is 0."
        )
    return weights.tocoo()
