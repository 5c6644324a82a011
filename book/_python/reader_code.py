"""Run a reader's code: pass on what it prints, and explain an error in the reader's own lines."""

import builtins
import contextlib
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Iterator
from types import ModuleType
from typing import Any, Self, TextIO

import numpy as np

from lecturelib._language import Text

FILE = "your code"
MOST_CHARACTERS = 10_000
MOST_LINES = 200
MOST_FRAMES = 8

CUT = Text("[The rest of the output is cut.]", "[Se omite el resto de la salida.]")
AT_LINE = Text("Line {line}", "Línea {line}")
IN_FUNCTION = Text(", in {name}", ", en {name}")
NEEDS_NOTEBOOK = Text(
    "{name} needs the notebook: this page has only numpy and Python's standard library.",
    "{name} necesita el cuaderno: esta página solo tiene numpy y la biblioteca estándar de Python.",
)
NO_MEMORY = Text(
    "The code ran out of memory and was stopped. Does a list or an array grow without end?",
    "El código agotó la memoria y se detuvo. ¿Hay una lista o un array que crece sin fin?",
)
NO_INPUT = Text(
    "input() cannot be used here. Write the value in the code.",
    "Aquí no se puede usar input(). Escribe el valor en el código.",
)


class Run:
    """A `with` block in which the reader's code is executed, and its functions are called.

    An exception ends the block and goes no further: `error` then holds its text, and `line` the
    last of the reader's lines that it came through. Changes to modules are undone at the end.

    >>> with Run() as run:
    ...     run.execute("def half(x):\\n    return x / 0")["half"](1)
    >>> print(run.error)
    Line 2, in half
        return x / 0
    ZeroDivisionError: division by zero
    """

    def __init__(self) -> None:
        self.error = ""
        self.line: int | None = None
        self._contexts = contextlib.ExitStack()

    def __enter__(self) -> Self:
        output = ShortOutput(sys.stdout)
        for context in (
            settings_restored(),
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
        ):
            self._contexts.enter_context(context)
        return self

    def __exit__(self, kind: object, error: BaseException | None, frames: object) -> bool:
        self._contexts.close()
        if error is not None:
            self.error, self.line = explain(error)
        return True

    def execute(self, source: str, **names: Any) -> dict[str, Any]:
        """Run the source with nothing defined but `np` and these names; return what it defines."""
        linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
        namespace = {"__name__": "__main__", "np": np, "input": no_input, **names}
        exec(compile(source, FILE, "exec"), namespace)
        return namespace


class ShortOutput(io.TextIOBase):
    """Passes text on at once, so that it is seen even if the code never ends, up to a limit."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.written = ""
        self.is_cut = False

    def write(self, text: str) -> int:
        if not self.is_cut:
            whole = self.written + text
            kept = shortened(whole)
            self.stream.write(kept[len(self.written) :])
            self.stream.flush()
            self.written, self.is_cut = kept, kept != whole
        return len(text)


def shortened(text: str) -> str:
    kept = "".join(text[:MOST_CHARACTERS].splitlines(keepends=True)[:MOST_LINES])
    if kept == text:
        return text
    return f"{kept}{CUT}\n" if kept.endswith("\n") else f"{kept}\n{CUT}\n"


def no_input(prompt: object = "") -> str:
    raise RuntimeError(str(NO_INPUT))


@contextlib.contextmanager
def settings_restored() -> Iterator[None]:
    """Keep a slip such as `np.max = 3` from spoiling every later run."""
    modules = [
        vars(module)
        for name, module in list(sys.modules.items())
        if name.count(".") <= 1 and "_" not in name and isinstance(module, ModuleType)
    ]
    saved = [names.copy() for names in modules]
    built_in, depth = set(vars(builtins)), sys.getrecursionlimit()
    try:
        with np.errstate(), np.printoptions(), warnings.catch_warnings():
            yield
    finally:
        for names, before in zip(modules, saved, strict=True):
            names.update(before)
        for name in set(vars(builtins)) - built_in:
            delattr(builtins, name)
        sys.setrecursionlimit(depth)


def explain(error: BaseException, skip: int = 0) -> tuple[str, int | None]:
    """A traceback of the reader's lines, less the first `skip`, and the number of the last."""
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)  # they may hold all the memory there is
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == FILE][skip:]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        _, *quoted = traceback.format_exception_only(error)
        text = f"{AT_LINE.format(line=error.lineno)}\n{''.join(quoted)}"
        return shortened(text.strip()), error.lineno
    # A runaway recursion passes the same few lines a thousand times.
    places = list(dict.fromkeys(map(place, frames[::-1])))[:MOST_FRAMES][::-1]
    text = shortened("\n".join([*places, cause(error)]))
    return text, frames[-1].lineno if frames else None


def place(frame: traceback.FrameSummary) -> str:
    function = "" if frame.name == "<module>" else IN_FUNCTION.format(name=frame.name)
    return f"{AT_LINE.format(line=frame.lineno)}{function}\n    {frame.line}"


def cause(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return f"MemoryError: {NO_MEMORY}"
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"ModuleNotFoundError: {NEEDS_NOTEBOOK.format(name=error.name.partition('.')[0])}"
    # With its traceback at hand, Python can suggest the name that was meant.
    described = traceback.TracebackException.from_exception(error)
    return "".join(described.format_exception_only()).strip()
