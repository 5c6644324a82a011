"""Stopping a call that runs too long or holds too much memory.

A browser has no signals, threads or processes to do it with, so a trace function reads the clock
at each line. One endless call of compiled code, such as ``sum(itertools.count())``, has no lines.
"""

import sys
import tracemalloc
import weakref
from collections.abc import Callable
from dis import opmap
from time import monotonic
from types import FrameType
from typing import Any

from lecturelib.exercises._engine import messages as say

MOST_MEGABYTES = 300
# Stopped halfway, their code could leave a lock held or a module half imported.
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy", "sklearn", "pandas"}
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Stopped(BaseException):
    """A limit was passed; the message says which."""


class Watch:
    """The limits shared by all the calls of one check."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline = monotonic() + seconds
        self._stop: BaseException | None = None
        self._on_drop: object = None

    def call(self, function: Callable[[], Any]) -> Any:
        """Return ``function()``, or raise `Stopped`."""
        self._outer: Any = sys.gettrace()
        self._may_pause = not tracemalloc.is_tracing()
        self._held_before = _held()
        self._next_look = monotonic() + 0.01
        self._arm()
        try:
            result = function()
        finally:
            self._on_drop = None
            sys.settrace(self._outer)
            if self._may_pause:
                tracemalloc.stop()
        self._look_at_clock()
        return result

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        theirs = self._outer and self._outer(frame, event, arg)
        if self._outer:
            self._arm()  # coverage installs itself again whenever it is called
        elif frame.f_trace:  # a generator resumes
            return frame.f_trace
        if str(frame.f_globals.get("__name__")).partition(".")[0] in _LIBRARIES:
            return theirs
        _descend(6)  # a runaway recursion then fails while there is still room to re-arm
        if _JUMP_TO_ITSELF in frame.f_code.co_code:  # `while True: pass` begins no line in 3.11
            frame.f_trace_opcodes = True

        def both(frame: FrameType, event: str, arg: Any) -> None:
            start = monotonic()
            theirs(frame, event, arg)
            if (pause := monotonic() - start) > 1:  # at a debugger's breakpoint
                self._deadline += pause
            self._on_line(frame, event, arg)

        return both if theirs else self._on_line

    def _on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "exception" and arg[0] is KeyboardInterrupt:
            self._stop, self._next_look = arg[1], 0
        elif monotonic() > self._next_look and _may_raise(frame, event):
            self._look_at_clock()
            self._look_at_memory()

    def _look_at_clock(self) -> None:
        if not self._stop and monotonic() > self._deadline:
            self._stop = Stopped(say.OUT_OF_TIME.format(seconds=f"{self._seconds:g}"))
        if self._stop:
            raise self._stop  # at every line from now on, so no `except` can keep a loop going

    def _look_at_memory(self) -> None:
        """Counting allocations is slow, so it is done in glimpses until one finds them kept."""
        held = _held() - self._held_before
        if held > MOST_MEGABYTES * 1e6:
            self._stop = Stopped(say.OUT_OF_MEMORY.format(megabytes=MOST_MEGABYTES))
        elif self._may_pause and tracemalloc.is_tracing() and held < 1e5:
            tracemalloc.stop()
            self._next_look = monotonic() + 0.08
        else:
            tracemalloc.start()
            self._next_look = monotonic() + 0.01

    def _arm(self) -> None:
        tracer = self._on_call
        self._on_drop = weakref.ref(tracer, self._rearm)
        sys.settrace(tracer)

    def _rearm(self, _: object) -> None:
        """Python drops a trace function that raises, then the frame's own. Put both back."""
        frame = sys._getframe(1)
        local = frame.f_trace

        def restore(_: object) -> None:
            self._arm()
            frame.f_trace = local

        if sys.gettrace() is None:
            frame.f_trace = self._on_line
            self._on_drop = weakref.ref(frame.f_trace, restore)


def _may_raise(frame: FrameType, event: str) -> bool:
    """Not on the way into a handler, which would leave its `with` block open."""
    step = frame.f_code.co_code[frame.f_lasti :][:2]
    return step == _JUMP_TO_ITSELF or (event == "line" and step[0] != opmap["PUSH_EXC_INFO"])


def _held() -> int:
    return tracemalloc.get_traced_memory()[0] + tracemalloc.get_tracemalloc_memory()


def _descend(depth: int) -> None:
    if depth:
        _descend(depth - 1)
