"""The look that every figure of the book shares."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib as mpl
from matplotlib.colors import LinearSegmentedColormap

#: The colours of classes 0 to 5, distinct under colour blindness.
CLASS_COLORS = ("#0072b2", "#e66100", "#44aa99", "#cc79a7", "#d9b800", "#332288")
#: The markers of classes 0 to 5.
CLASS_MARKERS = ("o", "^", "s", "D", "v", "P")
#: The colours of class 0 and class 1: blue and orange.
COLORS = CLASS_COLORS[:2]
#: The markers of class 0 and class 1.
MARKERS = CLASS_MARKERS[:2]
#: Whatever is true or optimal: η, the Bayes boundary, L*.
TRUTH = "#222222"
#: Whatever a rule or an estimate does.
ESTIMATE = "#7b3294"
#: A bound, or the other side of a theorem.
BOUND = "#009e73"
#: Errors and excess risk.
EXCESS = "#c51b7d"
#: Context: unlabelled points, guides.
MUTED = "#9a9a9a"

CLASS_TINTS = ("#b7daef", "#fbd5b6", "#c4ebdb", "#f5d3e6", "#f8efae", "#bdb6e0")
ETA_COLORMAP = LinearSegmentedColormap.from_list("eta", [CLASS_TINTS[0], "white", CLASS_TINTS[1]])

_SETTINGS = mpl.rc_params_from_file(
    Path(__file__).with_name("book.mplstyle"), use_default_template=False
)
# matplotlib's settings are global, and a kernel answers sliders in a thread of their own.
_DRAWING = threading.RLock()


@contextmanager
def book_style() -> Iterator[None]:
    """A context in which matplotlib draws as the book does; `explore` enters it for you."""
    with _DRAWING, mpl.rc_context(_SETTINGS):
        yield
