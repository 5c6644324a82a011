"""The controls of a figure, read from what the author passed to `explore`."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturelib._language import Text
from lecturelib._settings import is_number

PLAY = Text("Play", "Reproducir")
PAUSE = Text("Pause", "Pausar")


@dataclass(frozen=True)
class Control:
    """One argument of a drawing function, and the finite list of values that it takes."""

    name: str
    label: str
    values: tuple[Any, ...]
    texts: tuple[str, ...]
    default: int
    is_slider: bool
    plays: bool


def read_controls(
    draw: Callable[..., object],
    choices: Mapping[str, Iterable[Any]],
    labels: Mapping[str, str],
    play: str | None,
) -> list[Control]:
    """Numbers, and whatever plays, get a slider; names and other values get a menu."""
    parameters = dict(list(inspect.signature(draw).parameters.items())[1:])
    _require_known("controls", choices, parameters, "an argument of the function after fig")
    _require_known("labels", labels, choices, "a control")
    _require_known("play", [play] if play else [], choices, "a control")
    controls = []
    for name, options in choices.items():
        texts, values = _texts_and_values(name, options)
        numeric = not isinstance(options, Mapping) and all(map(is_number, values))
        default = _default_position(name, parameters[name].default, values)
        plays = name == play
        label = labels.get(name, name)
        controls.append(Control(name, label, values, texts, default, numeric or plays, plays))
    return controls


def _require_known(argument: str, names: Iterable[str], known: Mapping, kind: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{argument} names {name!r}, which is not {kind}: {list(known)}.")


def _texts_and_values(name: str, options: Iterable[Any]) -> tuple[tuple[str, ...], tuple]:
    if isinstance(options, str) or not isinstance(options, Iterable):
        raise TypeError(f"Control {name!r} needs a list or a dict of values, got {options!r}.")
    if isinstance(options, Mapping):
        texts, values = tuple(map(str, options)), tuple(options.values())
    else:
        values = tuple(options)
        texts = tuple(f"{v:.12g}" if isinstance(v, float | np.floating) else str(v) for v in values)
    if not values:
        raise ValueError(f"Control {name!r} has no values; give it at least one.")
    return texts, values


def _default_position(name: str, default: Any, values: tuple[Any, ...]) -> int:
    if default is inspect.Parameter.empty:
        return 0
    for position, value in enumerate(values):
        if _same(value, default):
            return position
    raise ValueError(f"The default {name}={default!r} is not among that control's values; add it.")


def _same(value: Any, default: Any) -> bool:
    if is_number(value) and is_number(default):
        # 0.3 must find the 0.30000000000000004 that np.linspace gives.
        return bool(np.isclose(value, default, 1e-12, 0))
    if isinstance(value, list | tuple) and isinstance(default, list | tuple):  # may be ragged
        return len(value) == len(default) and all(map(_same, value, default))
    return value is default or np.array_equal(value, default)
