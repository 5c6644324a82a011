"""Calling a function on one case, and recording all that happens."""

import contextlib
import copy
import io
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib.exercises._exercise import Case, Function


def is_placeholder(value: Any) -> bool:
    """Recognise what stands in a starter cell where the answer will go."""
    if isinstance(value, tuple) and value:
        return all(map(is_placeholder, value))
    placeholders = (None, ..., NotImplemented, NotImplementedError)
    return isinstance(value, NotImplementedError) or any(value is p for p in placeholders)


@dataclass(frozen=True)
class Trial:
    """One call: its result or error, its output, and the positions of the arguments it changed."""

    result: Any
    error: Exception | None
    printed: str
    changed: list[int]

    @property
    def is_blank(self) -> bool:
        if self.error is None:
            return is_placeholder(self.result) and not self.changed
        # A starter may go on to compute with the `...` that the reader is to replace.
        return is_placeholder(self.error) or "'ellipsis'" in str(self.error)

    @property
    def failing_line(self) -> str:
        """The last line run in the called function's own file, where its source is known."""
        frames = traceback.extract_tb(self.error.__traceback__)[1:] if self.error else []
        lines = [frame.line for frame in frames if frame.filename == frames[0].filename]
        return (lines[-1] or "") if lines else ""


def run(function: Function, case: Case) -> Trial:
    """Call the function on a copy of the case, so that no call can spoil another."""
    arguments = [copy.deepcopy(argument) for argument in case]
    result, error, output = None, None, io.StringIO()
    # Edge cases provoke warnings from correct code too, such as np.where round a division.
    with contextlib.redirect_stdout(output), warnings.catch_warnings(action="ignore"):
        try:
            result = function(*arguments)
            if isinstance(result, Iterator):
                result = list(result)
        except Exception as raised:
            error = raised
    changed = [i for i, before in enumerate(case) if _differs(before, arguments[i])]
    return Trial(result, error, output.getvalue(), changed)


def _differs(before: Any, after: Any) -> bool:
    """Compare data only: a generator or a rule is passed in order to be used, which changes it."""
    if type(before) is not type(after):
        return True
    if isinstance(before, np.ndarray):
        return not np.array_equal(before, after, equal_nan=before.dtype.kind == "f")
    if isinstance(before, dict):
        return _differs(list(before.items()), list(after.items()))
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(_differs, before, after))
    return isinstance(before, int | float | str | set) and before is not after and before != after
