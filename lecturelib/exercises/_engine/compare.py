"""Whether two results say the same, whatever types carry them."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib.exercises._engine import messages as say


def as_numbers(value: Any) -> NDArray[np.float64] | None:
    """Read a number, or a rectangular nest of numbers, as an array; None for anything else."""
    try:
        array = np.asarray(value.toarray() if hasattr(value, "toarray") else value)
        # NumPy would read "1" as 1 and None as NaN.
        if array.dtype.kind not in "biufO" or (array.dtype == object and None in array):
            return None
        return array.astype(float)
    except (TypeError, ValueError, OverflowError, MemoryError):
        return None


def close_entries(result: Any, expected: Any, rtol: float, atol: float) -> NDArray[np.bool_]:
    """Compare numbers of one shape. An expected integer, however large, may not be off by one."""
    got, wanted = as_numbers(result), as_numbers(expected)
    assert got is not None and wanted is not None
    close = np.isclose(got, wanted, rtol=rtol, atol=atol, equal_nan=True)
    if isinstance(expected, int) or np.asarray(expected).dtype.kind in "iu":
        close &= np.isclose(got, wanted, rtol=1e-13, atol=0.5)
    return close


def agree(result: Any, expected: Any, rtol: float, atol: float) -> bool:
    """Compare numbers within the tolerance, containers part by part, and the rest exactly."""
    if isinstance(expected, Mapping):
        return (
            isinstance(result, Mapping)
            and result.keys() == expected.keys()
            and all(agree(result[key], expected[key], rtol, atol) for key in expected)
        )
    if isinstance(expected, Set):
        return _as_set(result) == expected
    wanted = as_numbers(expected)
    if isinstance(expected, tuple) or (wanted is None and _is_sequence(expected)):
        return (
            _is_sequence(result)
            and len(result) == len(expected)
            and all(agree(a, b, rtol, atol) for a, b in zip(result, expected, strict=True))
        )
    if wanted is None:
        return isinstance(result, str | int | None) and result == expected
    got = as_numbers(result)
    if got is None:
        return False
    if got.shape != wanted.shape:
        return got.size == wanted.size == 0
    return bool(close_entries(result, expected, rtol, atol).all())


def fault_of_form(result: Any, expected: Any) -> str:
    """Say how the result's kind or shape differs from the expected one's; "" if it does not."""
    got, wanted = as_numbers(result), as_numbers(expected)
    if isinstance(expected, tuple):
        if _is_sequence(result) and len(result) == len(expected):
            return next(filter(None, map(fault_of_form, result, expected)), "")
    elif wanted is None or (got is not None and got.shape == wanted.shape):
        return ""
    if got is None and not isinstance(result, tuple):
        return str(say.UNREADABLE)
    return say.WRONG_SHAPE.format(result=_form(result), expected=_form(expected))


def _form(value: Any) -> str:
    if isinstance(value, tuple):
        return say.A_TUPLE.format(length=len(value))
    shape = np.shape(value)
    return say.AN_ARRAY.format(shape=shape) if shape else str(say.A_NUMBER)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _as_set(value: Any) -> set[Any] | None:
    try:
        return {tuple(item) if _is_sequence(item) else item for item in value}
    except TypeError:
        return None
