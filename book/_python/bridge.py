"""Python's side of a call from the page: find the function, and convert what crosses."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

import numpy as np
from pyodide.ffi import jsnull


def call(name: str, arguments: Sequence[Any]) -> Any:
    """Call a function named as "module.function"."""
    return for_the_page(resolve_name(name)(*map(from_the_page, arguments)))


def from_the_page(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: from_the_page(item) for key, item in value.items()}
    if isinstance(value, list):
        return [from_the_page(item) for item in value]
    if isinstance(value, memoryview):
        return np.array(value)
    return None if value is jsnull else value


def for_the_page(value: Any) -> Any:
    """An array becomes a flat typed array, of a type whose entries are JavaScript's numbers."""
    if isinstance(value, dict):
        return {key: for_the_page(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [for_the_page(item) for item in value]
    if isinstance(value, np.ndarray) and value.ndim > 0:
        stand_ins = {"bool": "uint8", "int64": "float64", "uint64": "float64"}
        return value.astype(stand_ins.get(value.dtype.name, value.dtype)).ravel()
    if isinstance(value, np.ndarray | np.generic):
        return value.item()
    return jsnull if value is None else value
