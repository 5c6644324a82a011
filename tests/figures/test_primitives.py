"""Each primitive puts its marks where the data say."""

import numpy as np
import pytest
from matplotlib.colors import to_hex

from lecturelib import KNNClassifier, figures


def colour_at(ax, point):
    """The rendered (red, green, blue) at a point given in the coordinates of the data."""
    ax.figure.canvas.draw()
    column, row = ax.transData.transform(point).astype(int)
    return np.asarray(ax.figure.canvas.buffer_rgba())[-row, column, :3].astype(int)


def points_by_colour(ax):
    return {to_hex(dots.get_facecolor()[0]): dots.get_offsets().tolist() for dots in ax.collections}


def test_balls_are_round_in_the_plane_and_its_window_stays_put(ax):
    figures.plane(ax, (0, 4), (-1, 1))
    ax.plot([50], [50])
    ax.figure.canvas.draw()
    width, height = np.diff(ax.transData.transform([[0, 0], [1, 1]]), axis=0)[0]
    assert width == pytest.approx(height)
    assert ax.axis() == (0, 4, -1, 1)


def test_each_class_has_its_colour_and_its_own_marker(ax):
    figures.plot_sample(ax, [[0, 1], [2, 3], [4, 5], [6, 7]], [1, 0, -1, 1])
    blue, orange = figures.COLORS
    expected = {figures.MUTED: [[4, 5]], blue: [[2, 3]], orange: [[0, 1], [6, 7]]}
    assert points_by_colour(ax) == expected
    assert len({dots.get_paths()[0].vertices.tobytes() for dots in ax.collections}) == 3


@pytest.mark.parametrize("X", [[5, 7], [[5], [7]]])
def test_a_sample_on_the_line_stands_at_the_height_of_its_labels(ax, X):
    figures.plot_sample(ax, X, [True, False])
    assert [points_by_colour(ax)[colour] for colour in figures.COLORS] == [[[7, 0]], [[5, 1]]]


def test_an_empty_sample_draws_no_point(ax):
    figures.plot_sample(ax, np.empty((0, 2)), [])
    assert not any(points_by_colour(ax).values())


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([[0, 0]], [6], "y must hold the classes 0 to 5 and -1"),
        ([[0, 0]], [0.5], "y must hold"),
        ([[0, 0]], ["ill"], "Number the classes from 0"),
        ([[0, 0, 0]], [1], "3 columns"),
        ([[0, 1], [2, 3]], [0, 1, 0, 1], "2 rows and y has 4"),
        ([0, 1, 2, 3], [0, 1], "4 rows and y has 2"),
    ],
)
def test_a_sample_that_cannot_be_drawn_is_refused(ax, X, y, message):
    with pytest.raises(ValueError, match=message):
        figures.plot_sample(ax, X, y)


CORNERS = [[1, 10.5], [3, 10.5], [1, 11.5], [3, 11.5]]


@pytest.mark.parametrize(
    "g",
    [KNNClassifier(k=1).fit(CORNERS, [0, 1, 0, 0]), lambda X: (X[:, 0] > 2) & (X[:, 1] < 11)],
    ids=["rule", "function"],
)
def test_regions_are_orange_where_the_answer_is_1_and_blue_elsewhere(ax, g):
    figures.plane(ax, (0, 4), (10, 12))
    figures.plot_regions(ax, g)
    red, _, blue = np.transpose([colour_at(ax, corner) for corner in CORNERS])
    assert np.sign(red - blue).tolist() == [-1, 1, -1, -1]
    assert (ax.axis(), ax.get_aspect()) == ((0, 4, 10, 12), 1)


def test_one_half_is_white_whatever_else_is_in_the_window(ax):
    figures.plot_regions(ax, lambda X: np.where(X[:, 0] < 0.5, 0.5, 0.6))
    assert colour_at(ax, (0.25, 0.5)).min() >= 253


@pytest.mark.parametrize("level", [0.5, 0.2])
def test_the_boundary_is_the_level_curve(ax, level):
    figures.plane(ax, (0, 2), (-1, 1))
    figures.plot_boundary(ax, lambda X: np.hypot(X[:, 0] - 1, X[:, 1]), level=level)
    (curve,) = ax.collections[0].get_paths()
    np.testing.assert_allclose(np.hypot(*(curve.vertices - [1, 0]).T), level, atol=1e-3)


@pytest.mark.filterwarnings("error")
def test_a_level_that_is_never_reached_draws_nothing(ax):
    figures.plot_boundary(ax, lambda X: X[:, 0] / 4)
    assert not ax.collections


def test_six_classes_have_six_colours_and_six_markers(ax):
    figures.plot_sample(ax, np.arange(12).reshape(6, 2), range(6))
    drawn = points_by_colour(ax)
    assert [drawn[colour] for colour in figures.CLASS_COLORS] == [
        [[j, j + 1]] for j in range(0, 12, 2)
    ]
    assert len({dots.get_paths()[0].vertices.tobytes() for dots in ax.collections}) == 7


def stripes(X):
    return X[:, 0].astype(int)


@pytest.mark.parametrize("g", [stripes, lambda X: np.eye(6)[stripes(X)]], ids=["labels", "etas"])
def test_six_regions_have_six_tints_and_the_first_two_are_the_binary_ones(ax, g):
    ax.set(xlim=(0, 6), ylim=(0, 1))
    figures.plot_regions(ax, g)
    tints = [tuple(colour_at(ax, (j + 0.5, 0.5))) for j in range(6)]
    assert len(set(tints)) == 6
    figures.plot_regions(ax, lambda X: X[:, 0] > 1)
    np.testing.assert_allclose([colour_at(ax, (j + 0.5, 0.5)) for j in (0, 1)], tints[:2], atol=1)


@pytest.mark.parametrize("draw", [figures.plot_regions, figures.plot_boundary])
def test_a_seventh_class_is_refused(ax, draw):
    ax.set(xlim=(0, 7), ylim=(0, 1))
    with pytest.raises(ValueError, match="At most 6 classes"):
        draw(ax, stripes)


@pytest.mark.parametrize("labels", [False, True])
def test_three_classes_meet_on_three_rays_each_drawn_once(ax, labels):
    angles = np.radians([90, 210, 330])

    def scores(X):
        return X @ [np.cos(angles), np.sin(angles)]

    figures.plane(ax, (-1, 1))
    figures.plot_boundary(ax, (lambda X: scores(X).argmax(axis=1)) if labels else scores)
    curves = [curve for lines in ax.collections for curve in lines.allsegs[0]]
    second, first = np.sort(scores(np.concatenate(curves)))[:, 1:].T
    assert (first - second).max() < 0.03
    length = sum(np.hypot(*np.diff(curve, axis=0).T).sum() for curve in curves)
    assert length == pytest.approx(1 + 4 / np.sqrt(3), rel=0.07)


def test_the_bayes_risk_is_a_named_level(ax):
    figures.plot_bayes_risk(ax, 0.16)
    assert list(ax.lines[0].get_ydata()) == [0.16, 0.16]
    assert [(text.get_text(), text.xy) for text in ax.texts] == [("L*", (1, 0.16))]


def test_bars_have_their_lengths_and_names_from_the_top_down(ax):
    figures.plot_bars(ax, {"risk": 0.123, "bound": 0.4}, limit=0.5, colors=["r", "b"], digits=2)
    assert [bar.get_width() for bar in ax.patches] == [0.123, 0.4]
    assert [text.get_text() for text in ax.texts] == ["risk = 0.12", "bound = 0.40"]
    assert ax.patches[0].get_window_extent().y0 > ax.patches[1].get_window_extent().y1
    assert ax.get_xlim() == (0, 0.5)


@pytest.mark.parametrize("name", ["x", "y"])
def test_a_logarithmic_axis_is_marked_at_its_ticks_alone(ax, name):
    figures.log_axis(ax, [0.5, 30, 1000], axis=name)
    axis = getattr(ax, f"{name}axis")
    assert axis.get_scale() == "log"
    assert [label.get_text() for label in axis.get_ticklabels()] == ["0.5", "30", "1000"]
    assert len(axis.get_minorticklocs()) == 0
