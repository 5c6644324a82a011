"""Draw a chapter's sliders at values that they do not list, as a student who edits them would.

python -m tools.sliders book/03-knn.ipynb [figure ...]
python -m tools.sliders _drafts/book/03-knn.md [figure ...]

Each numeric slider is drawn between two steps and beyond the last. The result must be a new
picture, or a ValueError that names the limit. `make test` asks the same of every English notebook.
"""

import argparse
import dis
import gc
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from pathlib import Path
from typing import Any
from unittest.mock import patch

import jupytext
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import lecturelib
from lecturelib._settings import is_number
from lecturelib.figures._controls import Control, read_controls
from lecturelib.figures._frames import Frames
from lecturelib.figures.style import book_style
from tools.notebooks import code_of

# What these figures show has ended before the slider does, and they say so.
COMES_TO_REST = {("perceptron_steps", "t")}


def unlisted_values(control: Control) -> Iterator[tuple[float, float]]:
    """A value in the gap nearest the default and one past the end, each with its nearest step."""
    steps, default = sorted(control.values), control.values[control.default]
    whole = all(isinstance(step, Integral) for step in steps)
    gaps = [(low, high) for low, high in pairwise(steps) if not whole or high - low > 1]
    if gaps:
        low, high = min(gaps, key=lambda gap: abs(sum(gap) / 2 - default))
        yield (low + high) // 2 if whole else (low + high) / 2, low
    yield 2 * steps[-1] - steps[-2] if len(steps) > 1 else steps[-1] + 1, steps[-1]


def names_a_limit(error: Exception) -> bool:
    """Is it a ValueError with a number in it, from a `raise` in the notebook or the library?"""
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    ours = frame.f_globals["__name__"].partition(".")[0] in ("__main__", "lecturelib")
    raised = dis.opname[frame.f_code.co_code[frame.f_lasti]] == "RAISE_VARARGS"
    return isinstance(error, ValueError) and ours and raised and bool(re.search(r"\d", str(error)))


def drawn(draw: Callable[..., object], settings: Mapping[str, Any]) -> Figure:
    fig = Figure(dpi=60)
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)  # a NaN would be drawn as nothing
        draw(fig, **settings)
    return fig


def picture(fig: Figure) -> tuple[bytes, list]:
    """Its pixels and windows, with no text: a title may claim a value that was never used."""
    for ax in fig.axes:
        ax.set_axis_off()
    in_axes = [text for ax in fig.axes for text in [*ax.texts, ax.title]]
    for words in [*in_axes, *fig.texts, *fig.legends]:
        words.set_visible(False)
    pixels, _ = FigureCanvasAgg(fig).print_to_buffer()
    return pixels, [ax.viewLim.bounds for ax in fig.axes]


def hides_a_dot(fig: Figure) -> bool:
    """A lone marker stands for the chosen value, so it must be in its window."""
    return any(
        not ax.viewLim.contains(*line.get_xydata()[0])
        for ax in fig.axes
        for line in ax.lines
        if len(line.get_xydata()) == 1 and line.get_transform() is ax.transData
    )


def faults(draw: Callable[..., object], controls: Sequence[Control]) -> Iterator[str]:
    defaults = {control.name: control.values[control.default] for control in controls}
    for control in controls:
        if not (control.is_slider and all(map(is_number, control.values))):
            continue
        for value, nearest in unlisted_values(control):
            place = f"{draw.__name__}({control.name}={value:g})"
            with book_style():
                try:
                    fig = drawn(draw, defaults | {control.name: value})
                except Exception as error:
                    if not names_a_limit(error):
                        yield f"{place} names no limit: {error!r}"
                    continue
                if hides_a_dot(fig):
                    yield f"{place} has a dot outside its axes"
                if (draw.__name__, control.name) in COMES_TO_REST:
                    continue
                if picture(fig) == picture(drawn(draw, defaults | {control.name: nearest})):
                    yield f"{place} draws the same as {control.name}={nearest:g}"


def check_live_figures(count: int) -> None:
    """For a kernel that has just run a notebook, whose widgets keep its `count` figures alive."""
    figures = [thing for thing in gc.get_objects() if type(thing) is Frames]
    assert len(figures) == count, f"The notebook records {count} figures; {len(figures)} are live."
    found = [fault for frames in figures for fault in faults(frames.draw, frames.controls)]
    assert not found, "\n".join(["", *found])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("chapter", type=Path)
    parser.add_argument("figures", nargs="*")
    arguments = parser.parse_args()
    chapter, found = arguments.chapter, []

    def explore(controls: Mapping[str, Any], **texts: Any) -> Callable:
        def show(draw: Callable) -> Callable:
            if not arguments.figures or draw.__name__ in arguments.figures:
                found.extend(faults(draw, read_controls(draw, controls, {}, None)))
            return draw

        return show

    notebook = jupytext.read(chapter, fmt="md:myst" if chapter.suffix == ".md" else None)
    namespace = {"__name__": "__main__"}
    with patch.object(lecturelib, "explore", explore):
        for cell in code_of(notebook):
            exec(cell.source, namespace)
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
