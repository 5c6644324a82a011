"""The few things that the book draws again and again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike, NDArray

from lecturelib.figures.style import (
    CLASS_COLORS,
    CLASS_MARKERS,
    CLASS_TINTS,
    ETA_COLORMAP,
    MUTED,
    TRUTH,
)

Field = Callable[[NDArray[np.float64]], ArrayLike]
MAX_CLASSES = len(CLASS_COLORS)


def plane(ax: Axes, xlim: tuple[float, float], ylim: tuple[float, float] | None = None) -> None:
    """Make `ax` a fixed window on the plane, in which balls are round."""
    ax.set(xlim=xlim, ylim=ylim or xlim, aspect="equal", xlabel="x₁", ylabel="x₂")
    ax.locator_params(nbins=4)
    ax.spines[:].set_visible(True)


def plot_sample(ax: Axes, X: ArrayLike, y: ArrayLike, *, size: float = 22, **style: Any) -> None:
    """Draw a sample in the colours and markers of its classes, 0 to 5, and −1 as a grey dot.

    A sample on the line is drawn at the height of its labels.
    """
    labels = np.asarray(y)
    if not np.isin(labels, range(-1, MAX_CLASSES)).all():
        raise ValueError(
            f"y must hold the classes 0 to {MAX_CLASSES - 1} and -1 (unlabelled) only, got "
            f"{np.unique(labels)}. Number the classes from 0, and draw at most {MAX_CLASSES}."
        )
    points = np.asarray(X)
    if len(points) != len(labels):
        raise ValueError(f"X has {len(points)} rows and y has {len(labels)}: give one label a row.")
    points = points.reshape(len(labels), -1) if len(labels) else np.empty((0, 2))
    if points.shape[1] > 2:
        raise ValueError(f"X has {points.shape[1]} columns; choose one or two to draw.")
    if points.shape[1] == 1:
        points = np.column_stack([points, labels])
    for label in range(-1, max(int(labels.max(initial=0)), 1) + 1):
        color, marker = (CLASS_COLORS[label], CLASS_MARKERS[label]) if label >= 0 else (MUTED, ".")
        look: dict[str, Any] = {"color": color, "marker": marker, "linewidths": 0, "zorder": 3}
        x1, x2 = points[labels == label].T
        ax.scatter(x1, x2, s=size, **look | style)


def plot_regions(ax: Axes, g: Any, *, resolution: int = 160) -> None:
    """Shade the window of `ax` by a function of X with values in [0, 1], or by a rule's answers.

    Pass `model.eta` to see η, and a fitted rule to see its regions. Set the limits first.
    With up to six classes, g gives a class or a row of probabilities for each point; the
    favourite's colour then fades to white as its lead over the second vanishes.
    """
    values = _on_grid(ax, getattr(g, "predict", g), resolution)[2]
    if (etas := _by_class(values)) is not None:
        lead = np.diff(np.sort(etas)[..., -2:]).clip(0, 1)
        values = 1 - lead * (1 - to_rgba_array(CLASS_TINTS)[etas.argmax(axis=-1)])
    ax.imshow(
        values,
        extent=(*ax.get_xlim(), *ax.get_ylim()),
        origin="lower",
        aspect=ax.get_aspect(),
        cmap=ETA_COLORMAP,
        vmin=0,
        vmax=1,
        interpolation="bilinear",
        interpolation_stage="data",
        zorder=0,
    )


def plot_boundary(
    ax: Axes, eta: Field, *, level: float = 0.5, resolution: int = 120, **style: Any
) -> None:
    """Draw the curve {eta = level} in the window of `ax`, by default as the Bayes boundary.

    With more than two classes, draw the curves on which the favourite changes.
    """
    x1, x2, values = _on_grid(ax, eta, resolution)
    etas = _by_class(values) if level == 0.5 or values.ndim > 2 else None
    if etas is not None and level != 0.5:
        raise ValueError("level is for one function. Pass one column, or the model's bayes_rule.")
    look: dict[str, Any] = {"colors": TRUTH, "linestyles": "--", "linewidths": 1.3, "zorder": 4}
    for field in [values - level] if etas is None else _leads(etas):
        if field.min() < 0 < field.max():
            ax.contour(x1, x2, field, levels=[0], **look | style)


def plot_bayes_risk(ax: Axes, bayes_risk: float, **style: Any) -> None:
    """Draw L* as the book's dashed line, named at its right end."""
    look: dict[str, Any] = {"color": TRUTH, "linestyle": "--", "linewidth": 1.3}
    ax.axhline(bayes_risk, **look | style)
    ax.annotate(
        "L*",
        (1, bayes_risk),
        xycoords=("axes fraction", "data"),
        xytext=(3, 0),
        textcoords="offset points",
        va="center",
    )


def plot_bars(
    ax: Axes, values: Mapping[str, float], *, limit: float, colors: Sequence[str], digits: int = 3
) -> None:
    """Compare a few quantities, such as the two sides of a theorem, as bars from 0 to `limit`."""
    rows = range(len(values))
    ax.barh(rows, list(values.values()), height=0.36, color=colors)
    for row, (name, value) in zip(rows, values.items(), strict=True):
        ax.text(0.02 * limit, row - 0.22, f"{name} = {value:.{digits}f}", va="bottom", size=11)
    ax.set(xlim=(0, limit), ylim=(len(values) - 0.6, -0.8), yticks=[])
    ax.locator_params(axis="x", nbins=4)


def log_axis(ax: Axes, ticks: Sequence[float], *, axis: str = "x") -> None:
    """Give `ax` a logarithmic axis marked at `ticks` alone, which is clearer and draws faster."""
    ax.set(**{f"{axis}scale": "log"})
    scale = getattr(ax, f"{axis}axis")
    scale.set_ticks(ticks, [f"{tick:g}" for tick in ticks])
    scale.set_minor_locator(NullLocator())


def _on_grid(ax: Axes, field: Field, resolution: int) -> tuple[NDArray, NDArray, NDArray]:
    """Evaluate `field` at the centres of a grid of cells that tile the window of `ax`."""
    centres = (np.arange(resolution) + 0.5) / resolution
    x1, x2 = (low + (high - low) * centres for low, high in (ax.get_xlim(), ax.get_ylim()))
    points = np.column_stack([grid.ravel() for grid in np.meshgrid(x1, x2)])
    values = np.asarray(field(points), dtype=float).reshape(resolution, resolution, -1)
    return x1, x2, values[..., 0] if values.shape[2] == 1 else values


def _by_class(values: NDArray) -> NDArray | None:
    """A grid of labels above 1, or of rows of probabilities, with one layer for each class."""
    are_labels = values.ndim == 2
    if are_labels and (values.max() < 2 or values.min() < 0 or (values % 1).any()):
        return None
    count = int(values.max()) + 1 if are_labels else values.shape[2]
    if count > MAX_CLASSES:
        raise ValueError(f"At most {MAX_CLASSES} classes, from 0, can be drawn; got {count}.")
    return np.eye(count)[values.astype(int)] if are_labels else values


def _leads(etas: NDArray) -> Iterator[NDArray]:
    """Each class's lead over the earlier ones, but not where a later one wins: no curve twice."""
    for j in range(1, etas.shape[2]):
        lead = etas[..., j] - etas[..., :j].max(axis=2)
        if not (hidden := etas.argmax(axis=2) > j).all():
            yield np.ma.masked_where(hidden, lead)
