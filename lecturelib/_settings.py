"""Checks of the settings that a reader passes; each error names the setting at fault."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, TypeGuard

import numpy as np


def as_count(value: object, name: str, minimum: int = 1, maximum: float = math.inf) -> int:
    """Return the setting called `name` as an int, or raise unless it is in range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        kind = "a positive integer" if minimum == 1 else f"an integer of at least {minimum}"
        raise ValueError(f"{name} must be {kind}; got {value!r}.")
    if int(value) > maximum:
        raise ValueError(f"{name} must be at most {maximum:,} here; got {int(value):,}.")
    return int(value)


def as_number(value: object, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """Return the setting called `name` as a float, or raise unless it is finite and in range."""
    if not (is_number(value) and math.isfinite(value) and low <= value <= high):
        raise ValueError(f"{name} must be a finite number in [{low:g}, {high:g}]; got {value!r}.")
    return float(value)


def as_positive(value: object, name: str) -> float:
    """Return the setting called `name` as a float, or raise unless it is positive and finite."""
    if not (is_number(value) and 0 < value < math.inf):
        raise ValueError(f"{name} must be a positive finite number; got {value!r}.")
    return float(value)


def as_choice(value: object, name: str, choices: Collection[str]) -> str:
    """Return the setting called `name`, or raise unless it is one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")
    return value


def as_generator(random_state: Any) -> np.random.Generator:
    """``default_rng``, taking scikit-learn's RandomState as numpy itself does from 2.2 on."""
    is_legacy = isinstance(random_state, np.random.RandomState)
    return np.random.default_rng(random_state._bit_generator if is_legacy else random_state)


def is_number(value: object) -> TypeGuard[float]:
    """Is `value` a real number? True and False are not, though Python takes them for 1 and 0."""
    return isinstance(value, Real) and not isinstance(value, bool)


def is_object_with(value: object, *methods: str) -> bool:
    """Does `value` have these methods? A class, its parentheses forgotten, does not count."""
    return not isinstance(value, type) and all(hasattr(value, method) for method in methods)
