"""What stands for the playground where there is no Python: a poster, and the front page's film."""

import io
import math
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.figure import Figure
from playground.catalogue import NUMBERS
from playground.laws import grid, make_law, window_of

import lecturelib as ll
from lecturelib.figures import primitives
from lecturelib.figures.style import book_style

FILM_SIZES = [10, 14, 20, 28, 40, 56, 80, 110, 160, 220, 320, 450, 640, 1000]
FILM_SAMPLE = 1
SIDE = 300  # of each panel of the film, in the units of its SVG
CELLS = 150


def poster() -> bytes:
    """The playground as it opens, in PNG."""
    law = make_law("moons")
    X, y = law.sample(int(NUMBERS["n"].default), int(NUMBERS["sample"].default))
    rule, png = ll.KNNClassifier(k=int(NUMBERS["k"].default)).fit(X, y), io.BytesIO()
    with book_style():
        figure = Figure(figsize=(5.6, 5.6), layout="constrained")
        ax = figure.add_subplot()
        primitives.plane(ax, (-3, 3))
        primitives.plot_regions(ax, rule, resolution=320)
        primitives.plot_boundary(ax, law.eta)
        primitives.plot_sample(ax, X, y)
        figure.savefig(png, format="png")
    return png.getvalue()


def film() -> dict[str, Any]:
    """k-NN on a growing sample of the rings, with k the odd number next to √n, as SVG paths."""
    law, model, window = make_law("rings"), ll.models.rings(), window_of("rings")
    X, y = law.sample(FILM_SIZES[-1], FILM_SAMPLE)
    places, spots = grid(window, CELLS), (X - window[:2]) / window[2] * [SIDE, -SIDE] + [0, SIDE]
    frames = []
    for before, n in zip([0, *FILM_SIZES], FILM_SIZES, strict=False):
        k = math.isqrt(n) | 1
        rule, new = ll.KNNClassifier(k=k).fit(X[:n], y[:n]), slice(before, n)
        marks = [spots[new][y[new] == label].round().astype(int).tolist() for label in (0, 1)]
        region = outline(rule.predict(places) - 0.5)
        frames.append({"n": n, "k": k, "risk": model.risk(rule), "region": region, "marks": marks})
    across = np.log(np.divide(FILM_SIZES, FILM_SIZES[0])) / np.log(FILM_SIZES[-1] / FILM_SIZES[0])
    return {
        "frames": frames,
        "across": across.tolist(),
        "boundary": outline(law.lead(places)),
        "bayes_risk": model.bayes_risk(),
    }


def outline(field: np.ndarray) -> str:
    """The edge of {field > 0}, closed round the outside of the window."""
    padded = np.pad(field.reshape(CELLS, CELLS)[::-1], 1, constant_values=-0.5)
    steps = (np.arange(CELLS + 2) - 0.5) * SIDE / CELLS
    loops: Any = contour_generator(steps, steps, padded).lines(0)
    # The midpoints of pairs of vertices are half as many, and hide the grid's staircase.
    smooth = [((loop[:-1:2] + loop[1::2]) / 2).ravel() for loop in loops]
    return "".join(
        "M" + " ".join(f"{round(value, 1):g}" for value in loop) + "Z" for loop in smooth
    )
