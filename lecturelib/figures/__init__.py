"""The book's figures: `explore`, the colours, and a few things that are drawn often."""

from lecturelib.figures.diagrams import draw_network
from lecturelib.figures.interactive import explore
from lecturelib.figures.primitives import (
    log_axis,
    plane,
    plot_bars,
    plot_bayes_risk,
    plot_boundary,
    plot_regions,
    plot_sample,
)
from lecturelib.figures.style import (
    BOUND,
    CLASS_COLORS,
    CLASS_MARKERS,
    COLORS,
    ESTIMATE,
    EXCESS,
    MARKERS,
    MUTED,
    TRUTH,
)

__all__ = [
    "BOUND",
    "CLASS_COLORS",
    "CLASS_MARKERS",
    "COLORS",
    "ESTIMATE",
    "EXCESS",
    "MARKERS",
    "MUTED",
    "TRUTH",
    "draw_network",
    "explore",
    "log_axis",
    "plane",
    "plot_bars",
    "plot_bayes_risk",
    "plot_boundary",
    "plot_regions",
    "plot_sample",
]
