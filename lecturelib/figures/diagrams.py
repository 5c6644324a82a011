"""The architecture of a network, drawn from the sizes of its layers."""

from collections.abc import Sequence
from itertools import pairwise, product
from types import EllipsisType

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle

from lecturelib._settings import as_count

Column = Sequence[str | EllipsisType]

# Lengths are in rows: the vertical distance between neighbouring nodes is 1.
RADIUS = 0.38
FEWEST_ROWS = 5
SPACING_LIMITS = 1.6, 3.0
INK, EDGE, OUTER_FILL, HIDDEN_FILL = "0.2", "0.6", "white", "0.88"


def draw_network(
    ax: Axes,
    sizes: Sequence[int],
    *,
    labels: Sequence[Column | None] | None = None,
    titles: Sequence[str | None] | None = None,
    max_nodes: int = 6,
) -> list[np.ndarray]:
    """Draw fully connected layers from left to right, with the hidden ones shaded.

    Networks side by side get nodes of one size if ``width_ratios`` are their numbers of layers.

    Parameters
    ----------
    ax : Axes
    sizes : sequence of int
        The number of nodes in each layer, from the input to the output.
    labels : sequence, optional
        For each layer, None or a short text for each node. A list with ``...`` in it, such as
        ``["$x_1$", "$x_2$", ..., "$x_d$"]``, is drawn as it stands, whatever the layer's size.
    titles : sequence, optional
        For each layer, None or a text to put above it.
    max_nodes : int
        A wider layer shows its first nodes, an ellipsis and its last node. At least 3.

    Returns
    -------
    list of ndarray
        The centres (x, y) of the nodes drawn in each layer, top first, for adding annotations.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> centres = draw_network(Figure().subplots(), [2, 100, 1])
    >>> [len(layer) for layer in centres]
    [2, 5, 1]
    """
    _check_arguments(sizes, labels, titles, max_nodes)
    columns = [_column(n, labels[j] if labels else None, max_nodes) for j, n in enumerate(sizes)]
    rows = max(map(len, columns))
    spacing = _frame(ax, len(sizes), rows, titles or [])
    centres = [
        _draw_column(ax, column, j * spacing, HIDDEN_FILL if 0 < j < len(sizes) - 1 else OUTER_FILL)
        for j, column in enumerate(columns)
    ]
    edges = [np.array(edge) for pair in pairwise(centres) for edge in product(*pair)]
    ax.add_collection(LineCollection(edges, colors=EDGE, linewidths=0.8, zorder=1))
    for j, title in enumerate(titles or []):
        if title:
            ax.text(j * spacing, rows / 2 + 0.1, title, ha="center", va="bottom", color=INK)
    return centres


def _column(size: int, labels: Column | None, max_nodes: int) -> Column:
    """What to draw in one layer from top to bottom: the texts of nodes, and perhaps an ellipsis."""
    if labels is None:
        labels = [""] * min(size, max_nodes + 1)
    elif ... in labels:
        return labels
    elif len(labels) != size:
        raise ValueError(
            f"labels has {len(labels)} texts for a layer of {size} nodes. "
            "Give one for each node, or put ... in place of those left out."
        )
    return labels if size <= max_nodes else [*labels[: max_nodes - 2], ..., labels[-1]]


def _frame(ax: Axes, layers: int, rows: int, titles: Sequence[str | None]) -> float:
    """Set the limits, and return the distance between layers that best fills the axes."""
    title_lines = max((len(title.splitlines()) for title in titles if title), default=0)
    half, headroom = max(rows, FEWEST_ROWS) / 2, 0.45 * title_lines
    top = max(half, rows / 2 + headroom)
    width = (top + half) * ax.bbox.width / ax.bbox.height
    spacing = float(np.clip(width / layers, *SPACING_LIMITS))
    ax.set(xlim=(-spacing / 2, (layers - 0.5) * spacing), ylim=(-half, top), aspect="equal")
    ax.set_axis_off()
    return spacing


def _draw_column(ax: Axes, column: Column, x: float, fill: str) -> np.ndarray:
    centres = []
    for row, label in enumerate(column):
        y = (len(column) - 1) / 2 - row
        if label is ...:
            for offset in -0.2, 0, 0.2:
                ax.add_patch(Circle((x, y + offset), 0.04, color=INK, linewidth=0, zorder=2))
            continue
        ax.add_patch(Circle((x, y), RADIUS, facecolor=fill, edgecolor=INK, linewidth=1.2, zorder=2))
        if label:
            ax.text(x, y, label, ha="center", va="center", color=INK)
        centres.append((x, y))
    return np.array(centres)


def _check_arguments(
    sizes: Sequence[int], labels: Sequence | None, titles: Sequence | None, max_nodes: int
) -> None:
    if np.ndim(sizes) != 1 or len(sizes) < 2:
        raise ValueError(f"sizes must list two layers or more, as [2, 4, 1]; got {sizes!r}.")
    for size in sizes:
        as_count(size, "Each of sizes")
    as_count(max_nodes, "max_nodes", 3)
    for name, entries in ("labels", labels), ("titles", titles):
        if entries is not None and len(entries) != len(sizes):
            raise ValueError(
                f"{name} has {len(entries)} entries for {len(sizes)} layers. "
                "Give one for each layer, with None where there is nothing to write."
            )
