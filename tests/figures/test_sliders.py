"""The check that `make test` runs on every slider sees each way in which a figure is brittle."""

import pytest

from lecturelib.figures._controls import read_controls
from tools.sliders import faults, unlisted_values


def figure(body):
    namespace = {"__name__": "__main__"}
    source = f"import numpy as np\ndef draw(fig, n):\n    ax = fig.subplots()\n    {body}"
    exec(source, namespace)
    return namespace["draw"]


@pytest.mark.parametrize(
    ("steps", "values"),
    [([2, 5, 9], [(3, 2), (13, 9)]), ([1, 2, 3], [(4, 3)]), ([0, 0.5], [(0.25, 0), (1, 0.5)])],
)
def test_values_lie_between_the_steps_and_beyond_them(steps, values):
    [control] = read_controls(figure("pass"), {"n": steps}, {}, None)
    assert list(unlisted_values(control)) == values


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("ax.plot(np.arange(n))", None),
        ("raise ValueError('n must be at most 4.')", None),
        ("import lecturelib as ll; ll.models.normals().sample(-n)", None),
        ("raise ValueError('No.')", "names no limit"),
        ("[2, 4].index(n)", "names no limit"),
        ("ax.plot(np.arange(n), np.arange(4))", "names no limit"),
        ("ax.plot(np.arange(n) * np.sqrt(5.0 - n))", "names no limit"),
        ("ax.plot(np.arange(4)[:n]); ax.set_title(n); fig.suptitle(n)", "draws the same as n=4"),
        ("ax.plot(n, 0, 'o'); ax.set_xlim(0, 5)", "has a dot outside its axes"),
    ],
)
def test_a_figure_passes_with_a_new_picture_or_a_named_limit(body, fault):
    draw = figure(body)
    found = list(faults(draw, read_controls(draw, {"n": [2, 4]}, {}, None)))
    assert found[-1].startswith(f"draw(n=6) {fault}") if fault else not found
