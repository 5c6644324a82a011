"""Run the code in an exercise's editor, and mark it as `ll.check` does."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from reader_code import FILE, Run, explain, shortened

import lecturelib as ll
from lecturelib import exercises

NO_FUNCTION = exercises.Text(
    "{id}: the code defines no function called {name}. Give yours that name.",
    "{id}: el código no define ninguna función llamada {name}. Ponle ese nombre a la tuya.",
)
RAISED = exercises.Text(
    "{id}: the code stopped with an error, before it could be marked.",
    "{id}: el código se detuvo con un error, antes de poder corregirlo.",
)

Explained = dict[str, tuple[str, int | None]]  # by the name of the exception


def attempt(id: str, name: str, source: str) -> dict[str, Any]:
    """Mark the function that the source hands to `ll.check`, or else the one called `name`.

    Returns the result, the message, and the traceback and line of an error, if there was one.
    """
    raised: Explained = {}
    with Run() as run:
        with checks_noted() as handed:
            defined = run.execute(source, ll=ll)
        if id not in handed and name not in defined:
            return report("not attempted", NO_FUNCTION.format(id=id, name=name))
        verdict = exercises.mark(id, watched(handed.get(id, defined.get(name)), raised))
    if run.error:
        return report("wrong", RAISED.format(id=id), run.error, run.line)
    for kind, explanation in raised.items():
        if kind in verdict.diagnosis:
            return report(verdict.status, verdict.message, *explanation)
    return report(verdict.status, verdict.message)


def report(result: str, message: str, error: str = "", line: int | None = None) -> dict[str, Any]:
    return {"result": result, "message": shortened(message), "error": error, "line": line}


@contextlib.contextmanager
def checks_noted() -> Iterator[dict[str, Any]]:
    """Have `check` only note its answers, so that a run has one verdict."""
    handed: dict[str, Any] = {}

    def note(id: str, answer: object, **options: object) -> None:
        handed[id] = answer

    check = exercises.check
    for module in (ll, exercises):
        vars(module)["check"] = note
    try:
        yield handed
    finally:
        for module in (ll, exercises):
            vars(module)["check"] = check


def watched(answer: Any, raised: Explained) -> Any:
    """The same function, with its first error explained: the case shown has no later one."""
    if not callable(answer) or isinstance(answer, type):
        return answer

    def call(*case: Any) -> Any:
        try:
            return answer(*case)
        except Exception as error:
            if not raised:
                raised[type(error).__name__] = explain(error, skip=1)
            raise

    # The marker quotes the last line that ran in the file of the function that it called.
    call.__code__ = call.__code__.replace(co_filename=FILE)
    return functools.update_wrapper(call, answer)
