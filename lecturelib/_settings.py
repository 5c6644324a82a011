"""Checks of the settings that a reader passes; each error names the setting at fault."""

import math
from collections.abc import Collection
from numbers import Integral, Real


def as_count(value: object, name: str, minimum: int = 1) -> int:
    """Return the setting called `name` as an int, or raise unless it is at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        kind = "a positive integer" if minimum == 1 else f"an integer of at least {minimum}"
        raise ValueError(f"{name} must be {kind}; got {value!r}.")
    return int(value)


def check_positive_number(name: str, value: object) -> float:
    """Return the setting called `name` as a float, or raise unless it is positive and finite."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a positive finite number; got {value!r}.")
    return float(value)


def check_choice(name: str, value: object, choices: Collection[str]) -> str:
    """Return the setting called `name`, or raise unless it is one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; got {value!r}.")
    return value


def is_object_with(value: object, *methods: str) -> bool:
    """Does `value` have these methods? A class, its parentheses forgotten, does not count."""
    return not isinstance(value, type) and all(hasattr(value, method) for method in methods)
