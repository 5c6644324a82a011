"""Calling a function on one case, and recording all that happens."""

import copy
import dis
import inspect
import io
import os
import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib.exercises._engine.watch import Watch
from lecturelib.exercises._exercise import Case, Function

MOST_PRINTED = 1000


def is_placeholder(value: Any) -> bool:
    """Recognise what stands in a starter cell where the answer will go."""
    if isinstance(value, tuple) and value:
        return all(map(is_placeholder, value))
    placeholders = (None, ..., NotImplemented, NotImplementedError)
    return isinstance(value, NotImplementedError) or any(value is p for p in placeholders)


def has_empty_body(function: Function) -> bool:
    """Tell an untouched starter from an answer that lacks its `return`: both give None."""
    idle = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and all(step.opname in idle for step in dis.get_instructions(code))


@dataclass(frozen=True)
class Trial:
    """One call: its result or error, its output, and the positions of the arguments it changed."""

    result: Any
    error: BaseException | None
    failing_line: str
    printed: str
    changed: list[int]

    @property
    def is_blank(self) -> bool:
        if self.error is None:
            return is_placeholder(self.result) and not self.changed
        # A starter may go on to compute with the `...` that the reader is to replace.
        return is_placeholder(self.error) or "'ellipsis'" in str(self.error)


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED - self.tell()])
        return len(text)

    def close(self) -> None:
        """Stay readable: `exit()` closes the standard input, which this also stands for."""


def run(function: Function, case: Case, watch: Watch | None = None) -> Trial:
    """Call the function on a copy of the case, so that no call can spoil another."""
    arguments = [copy.deepcopy(argument) for argument in case]

    def call() -> Any:
        result = function(*arguments)
        # Unlike list(), a comprehension has a line at which the watch can stop it.
        return [item for item in result] if isinstance(result, Iterator) else result  # noqa: C416

    result, error, line, output = None, None, "", _Output()
    # Edge cases provoke warnings from correct code too, such as np.where round a division.
    with ExitStack() as undo, warnings.catch_warnings(action="ignore"):
        _replace(undo, vars(sys), output, "stdin", "stdout", "stderr")
        # A notebook's own `exit` raises nothing, and shuts the kernel down.
        _replace(undo, getattr(function, "__globals__", {}), sys.exit, "exit", "quit")
        try:
            result = watch.call(call) if watch else call()
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error, line = raised, _failing_line(raised)
            traceback.clear_frames(raised.__traceback__)  # they may hold all the memory there is
    changed = [i for i, before in enumerate(case) if _differs(before, arguments[i])]
    return Trial(result, error, line, output.getvalue(), changed)


def _replace(undo: ExitStack, namespace: dict[str, Any], value: object, *names: str) -> None:
    before = {name: namespace[name] for name in names if name in namespace}
    undo.callback(namespace.update, before)
    namespace.update(dict.fromkeys(before, value))


def _failing_line(error: BaseException) -> str:
    """The last line run in the called function's own file, where its source is known."""
    engine = os.path.dirname(__file__)
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if not frame.filename.startswith(engine)]
    lines = [frame.line for frame in frames if frame.filename == frames[0].filename]
    return (lines[-1] or "") if lines else ""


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
