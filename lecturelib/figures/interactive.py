"""One definition of a figure, for three readers: Jupyter, the HTML book and print."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from IPython.display import display

from lecturelib.figures._controls import read_controls
from lecturelib.figures._frames import Frames
from lecturelib.figures._live import live_outputs
from lecturelib.figures._static import require_few_frames, static_output

Draw = TypeVar("Draw", bound=Callable[..., object])


def explore(
    controls: Mapping[str, Iterable[Any]],
    *,
    caption: str = "",
    alt: str | None = None,
    labels: Mapping[str, str] | None = None,
    play: str | None = None,
) -> Callable[[Draw], Draw]:
    """Display the decorated function ``draw(fig, ...)`` as a figure that the reader can move.

    In Jupyter the function runs on each move of a control. When the book is built
    (``LECTURELIB_FIGURES=frames``) it runs once for every combination of values, at most 400,
    and the page swaps the images. The function is returned unchanged.

    Parameters
    ----------
    controls : dict
        For each argument after ``fig``, a list of values or a dict from names to values.
        Numbers get a slider and the rest a menu. A control starts at its argument's default,
        or else at its first value. An empty dict gives a still figure.
    caption : str
        What to move and what to notice: plain text, with LaTeX between dollars.
    alt : str, optional
        What the image shows, for a reader who cannot see it. By default the caption.
    labels : dict, optional
        The text beside each control, by default its name.
    play : str, optional
        The control that means time, which gets a play button.

    Examples
    --------
    >>> import lecturelib as ll
    >>> @ll.explore({"slope": [1, 2, 3]}, caption="Move the slope.")
    ... def line(fig, slope=2):
    ...     fig.subplots().plot([0, 1], [0, slope])  # doctest: +ELLIPSIS
    {...<figure: line>...}
    """

    def show(draw: Draw) -> Draw:
        parsed = read_controls(draw, controls, labels or {}, play)
        name = getattr(draw, "__name__", "figure")
        if os.environ.get("LECTURELIB_FIGURES") == "frames":
            require_few_frames(parsed)
            outputs = [static_output(Frames(draw, parsed), name, caption, alt or caption)]
        else:
            outputs = live_outputs(Frames(draw, parsed), caption, alt or caption)
        # The same text in both forms, so that recorded notebooks compare equal.
        outputs[0]["text/plain"] = f"<figure: {name}>"
        display(*outputs, raw=True)
        return draw

    return show
