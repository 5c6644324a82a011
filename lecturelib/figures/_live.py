"""A figure for readers with a kernel: widgets that redraw one image in place."""

import base64
import traceback
from html import escape
from typing import Any

import ipywidgets as widgets

from lecturelib._progress import in_notebook
from lecturelib.figures._controls import Control
from lecturelib.figures._frames import Frames, encode
from lecturelib.figures._static import caption_html

PLAY_INTERVAL_MS = 450
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# JupyterLab prefers a widget to a picture even when the widget's kernel is gone, and then says
# "model not found". This output, hidden elsewhere, takes the place of a widget with no image.
UNDERSTUDY = """<div class="explore-still" hidden>
<img src="data:image/png;base64,{png}" alt="{alt}" style="width: 100%; max-width: 720px">
<style>
.jp-OutputArea-child:not(:has(img)):has(+ * .explore-still) {{ display: none; }}
.jp-OutputArea-child:has(.explore-still) {{ display: none; }}
.jp-OutputArea-child:not(:has(img)) + .jp-OutputArea-child:has(.explore-still) {{ display: table; }}
.jp-OutputArea-child .explore-still[hidden] {{ display: block !important; }}
</style></div>"""


def live_outputs(frames: Frames, caption: str, alt: str) -> list[dict[str, Any]]:
    """The widget, with its first frame as a picture for a notebook that is saved or exported."""
    image = widgets.Image(format="png", layout={"width": "100%", "max_width": "720px"})
    box = _widget(frames, image, caption)
    png = base64.b64encode(image.value).decode()
    # Written out because ipywidgets 7, which Colab has, has no method that returns it.
    view = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    understudy = {"text/html": UNDERSTUDY.format(png=png, alt=escape(alt))}
    return [{WIDGET_VIEW: view, "image/png": png}, *([understudy] if in_notebook() else [])]


def _widget(frames: Frames, image: widgets.Image, caption: str) -> widgets.VBox:
    """The controls, the image and the caption; the drawing function runs on each move."""
    selectors = [_selector(control) for control in frames.controls]
    failure = widgets.HTML()

    def draw() -> None:
        position = tuple(selector.index for selector in selectors)
        image.value = encode(frames.image(position), "png", compress_level=1)

    def redraw(change: object) -> None:
        # An exception in a widget's callback goes to a log that readers never open.
        try:
            draw()
            failure.value = ""
        except Exception:
            failure.value = f"<pre>{escape(traceback.format_exc())}</pre>"

    draw()
    rows = []
    for control, selector in zip(frames.controls, selectors, strict=True):
        selector.observe(redraw, names="index")
        rows.append(_with_play_button(selector) if control.plays else selector)
    text = f'<div style="line-height: 1.5">{caption_html(caption)}</div>'
    return widgets.VBox(
        [*rows, failure, image, widgets.HTMLMath(text, layout={"max_width": "720px"})]
    )


def _selector(control: Control) -> widgets.SelectionSlider | widgets.Dropdown:
    kind = widgets.SelectionSlider if control.is_slider else widgets.Dropdown
    return kind(
        options=[(text, i) for i, text in enumerate(control.texts)],
        value=control.default,
        description=control.label,
        style={"description_width": "initial"},
        layout={"width": "440px", "max_width": "100%"},
    )


def _with_play_button(slider: widgets.SelectionSlider) -> widgets.HBox:
    play = widgets.Play(value=slider.index, max=len(slider.options) - 1, interval=PLAY_INTERVAL_MS)
    # Linked in the browser: a slow kernel echoing old positions would drag the player back.
    widgets.jslink((play, "value"), (slider, "index"))
    return widgets.HBox([slider, play])
