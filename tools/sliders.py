"""Draw a chapter's sliders at values that they do not list, as a student who edits them would.

python -m tools.sliders book/03-knn.ipynb [figure ...]
python -m tools.sliders _drafts/book/03-knn.md [figure ...]

Each numeric slider is drawn between two steps and beyond the last. The result must be a new
picture, or a ValueError that names the limit. `make test` asks the same of every English notebook.
"""

import argparse
import dis
import re
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from pathlib import Path
from typing import Any
from unittest.mock import patch

import jupytext
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import lecturelib
from lecturelib._settings import is_number
from lecturelib.figures._controls import Control, read_controls
from lecturelib.figures.style import book_style
from tools.notebooks import code_of

Definition = tuple[Callable[..., object], Sequence[Control]]

# What these figures show has ended before the slider does, and they say so.
COMES_TO_REST = {("perceptron_steps", "t"), ("admirers", "k")}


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
    ours = frame.f_globals.get("__name__", "").partition(".")[0] in ("__main__", "lecturelib")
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
        not ax.viewLim.contains(*np.ravel(line.get_xydata()))
        for ax in fig.axes
        for line in ax.lines
        if np.size(line.get_xdata()) == 1 and line.get_transform() is ax.transData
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


def collect_figures(display: bool = True) -> list[Definition]:
    """From now on, each `ll.explore` adds its function and controls to the list returned."""
    figures: list[Definition] = []
    explore = lecturelib.explore

    def collecting(controls: Mapping[str, Any], **options: Any) -> Callable:
        def show(draw: Callable) -> Callable:
            figures.append((draw, read_controls(draw, controls, {}, None)))
            return explore(controls, **options)(draw) if display else draw

        return show

    patch.object(lecturelib, "explore", collecting).start()
    return figures


def check(figures: Sequence[Definition]) -> None:
    assert figures, "No figure was found."
    found = [fault for figure in figures for fault in faults(*figure)]
    assert not found, "\n".join(["", *found])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("chapter", type=Path)
    parser.add_argument("figures", nargs="*")
    arguments = parser.parse_args()
    chapter, wanted = arguments.chapter, arguments.figures
    notebook = jupytext.read(chapter, fmt="md:myst" if chapter.suffix == ".md" else None)
    figures, namespace = collect_figures(display=False), {"__name__": "__main__"}
    for cell in code_of(notebook):
        exec(cell.source, namespace)
    check([figure for figure in figures if not wanted or figure[0].__name__ in wanted])


if __name__ == "__main__":
    main()
