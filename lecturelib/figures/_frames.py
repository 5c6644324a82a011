"""Turn a drawing function and a position of its controls into an image."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from lecturelib.figures._controls import Control
from lecturelib.figures.style import book_style

Position = tuple[int, ...]


class Frames:
    """The frames of one figure. A position holds one index for each control.

    The default frame is laid out once and the others take its layout, so axes do not jump
    when a control moves and a frame costs about half as much.
    """

    def __init__(self, draw: Callable[..., object], controls: Sequence[Control]) -> None:
        self.draw = draw
        self.controls = controls
        self.default = tuple(control.default for control in controls)
        self._canvas = FigureCanvasAgg()  # shared, so that each text is measured only once
        with book_style():
            fig = self._drawn(self.default)
            ConstrainedLayoutEngine(h_pad=0.07, w_pad=0.07).execute(fig)
        self._boxes = [ax.get_position(original=True) for ax in fig.axes]

    def figure(self, position: Position) -> Figure:
        """The frame as a rendered matplotlib figure, whose pixels last until the next one."""
        with book_style():
            fig = self._drawn(position)
            if len(fig.axes) == len(self._boxes):
                for ax, box in zip(fig.axes, self._boxes, strict=True):
                    ax.set_position(box)
                    ax.set_in_layout(True)
                fig.set_layout_engine("none")
            fig.canvas.draw()
        return fig

    def image(self, position: Position) -> Image.Image:
        with book_style():  # held until the shared canvas has been read
            return pixels(self.figure(position))

    def _drawn(self, position: Position) -> Figure:
        fig = Figure(layout="constrained")
        self._canvas.figure = fig
        fig.set_canvas(self._canvas)
        chosen = list(zip(self.controls, position, strict=True))
        try:
            self.draw(fig, **{control.name: control.values[i] for control, i in chosen})
        except Exception as error:
            settings = ", ".join(f"{control.name}={control.texts[i]}" for control, i in chosen)
            error.add_note(f"While drawing the frame ({settings}).")
            raise
        return fig


def pixels(fig: Figure) -> Image.Image:
    """What a rendered figure shows."""
    return Image.fromarray(np.asarray(FigureCanvasAgg.buffer_rgba(fig.canvas))).convert("RGB")  # type: ignore[arg-type]


def encode(image: Image.Image, file_format: str, **options: Any) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()
