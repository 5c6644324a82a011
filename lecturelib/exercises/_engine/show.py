"""Values as short plain text that is the same on every run."""

import inspect
import re
import textwrap
from typing import Any

import numpy as np

MOST_ENTRIES = 40


def show(value: Any) -> str:
    """Write a value as one would type it, with floats to eight significant digits."""
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    if isinstance(value, float):
        return repr(float(f"{value:.8g}"))
    if isinstance(value, np.ndarray):
        return np.array2string(
            value, separator=", ", threshold=MOST_ENTRIES, formatter={"all": show}
        )
    if isinstance(value, list):
        return f"[{_join([show(item) for item in value])}]"
    if isinstance(value, tuple):
        return f"({_join([show(item) for item in value])})"
    if isinstance(value, set | frozenset):
        return f"{{{_join(sorted(show(item) for item in value))}}}"
    if isinstance(value, dict):
        return f"{{{_join([f'{show(key)}: {show(item)}' for key, item in value.items()])}}}"
    if inspect.isfunction(value):
        return (inspect.getdoc(value) or value.__name__).splitlines()[0]
    return without_addresses(repr(value))


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def row(label: object, text: str) -> str:
    """Indent a labelled value, keeping the lines of a matrix under one another."""
    head = f"  {label} "
    return head + textwrap.indent(text, " " * len(head)).lstrip(" ")


def _join(items: list[str]) -> str:
    if len(items) > MOST_ENTRIES:
        items = [*items[:3], "...", *items[-3:]]
    if any("\n" in item for item in items):
        return ",\n".join(items).replace("\n", "\n ")
    return ", ".join(items)
