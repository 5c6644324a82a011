"""Hold a reader's rule to its contract, and ask it for labels a few at a time."""

import inspect
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any, TypeVar

import numpy as np

from lecturelib._language import Text
from playground.laws import Array

T = TypeVar("T")
#: Work that can be left off at each yield. What it yields is news for the page, often none.
Work = Generator[dict[str, Any], None, T]

PAIRS = 100_000  # of a query and a training point, in one call of g: this bounds time and memory

NO_RULE = Text(
    "The code must define a function rule(X, y), which returns a classifier g.",
    "El código debe definir una función rule(X, y), que devuelva un clasificador g.",
)
NO_CLASSIFIER = Text(
    "rule must return or yield a function g(x), but it gave {kind}.",
    "rule debe dar, con return o yield, una función g(x), pero dio {kind}.",
)
WRONG_SHAPE = Text(
    "{name} was given {rows} places and should return shape {wanted}, but returned {shape}. "
    "Each place is a row of x, so their coordinates are x[:, 0] and x[:, 1].",
    "{name} recibió {rows} lugares y debía devolver la forma {wanted}, pero devolvió {shape}. "
    "Cada lugar es una fila de x, así que sus coordenadas son x[:, 0] y x[:, 1].",
)
NOT_LABELS = Text(
    "g must return labels, 0 and 1 or False and True, but it returned {value}. "
    "To turn a score into a label, compare it, as in score > 0.",
    "g debe devolver etiquetas, 0 y 1 o False y True, pero devolvió {value}. "
    "Para convertir un puntaje en etiqueta, compáralo, como en score > 0.",
)
NOT_WEIGHTS = Text(
    "weights must return finite numbers, none of them negative.",
    "weights debe devolver números finitos, ninguno negativo.",
)


class BrokenContract(Exception):
    """The code ran, but `function` gave the wrong kind of thing; its last line is blamed."""

    def __init__(self, message: str, function: object = None) -> None:
        super().__init__(message)
        code = getattr(function, "__code__", None)
        self.line = code and max(line or 0 for *_, line in code.co_lines())


class Learner:
    """The functions that the code defines, at work on one sample."""

    def __init__(
        self, names: Mapping[str, Any], X: Array, y: Array, settings: Mapping[str, float]
    ) -> None:
        if not callable(names.get("rule")):
            raise BrokenContract(str(NO_RULE))
        self.names, self.settings = names, settings
        self.X, self.y = X, y.copy()  # self-training writes its labels in y
        made = self._call("rule", X.copy(), self.y)
        self.trains = isinstance(made, Iterator)
        self._later = made
        self.g = self._checked(next(made, None) if self.trains else made)
        self.steps, self.is_finished = 0, not self.trains

    def train(self, steps: int) -> Work[None]:
        while self.steps < steps and not self.is_finished:
            try:
                self.g = self._checked(next(self._later))
                self.steps += 1
            except StopIteration:
                self.is_finished = True
            yield {}

    def batches(self, places: Array) -> Iterator[Array]:
        rows = PAIRS // max(len(self.X), 50)
        for start in range(0, len(places), rows):
            yield self._classify(places[start : start + rows])

    def labels(self, places: Array) -> Work[Array]:
        found = []
        for batch in self.batches(places):
            found.append(batch)
            yield {}
        return np.concatenate(found)

    def weights(self, place: Array) -> Array | None:
        """Stone's weights at one place, if the code has a function for them."""
        if not callable(function := self.names.get("weights")):
            return None
        w = np.asarray(self._call("weights", place[None], self.X.copy()))
        _check_shape(w, (1, len(self.X)), function, "weights")
        if w.dtype.kind not in "biuf" or not (np.isfinite(w) & (w >= 0)).all():
            raise BrokenContract(str(NOT_WEIGHTS), function)
        return w[0] / (w.sum() or 1)

    def _call(self, name: str, *arguments: Array) -> Any:
        """A function gets those settings that it names."""
        wanted = list(inspect.signature(self.names[name]).parameters)[len(arguments) :]
        settings = {key: value for key, value in self.settings.items() if key in wanted}
        return self.names[name](*arguments, **settings)

    def _checked(self, g: object) -> Callable[[Array], object]:
        if not callable(g):
            kind = "None" if g is None else type(g).__name__
            raise BrokenContract(NO_CLASSIFIER.format(kind=kind), self.names["rule"])
        return g

    def _classify(self, places: Array) -> Array:
        labels = np.asarray(self.g(places.copy()))
        _check_shape(labels, (len(places),), self.g, "g")
        if not (valid := (labels == 0) | (labels == 1)).all():
            value = f"{labels[~valid][:1].tolist()[0]!r:.40}"
            raise BrokenContract(NOT_LABELS.format(value=value), self.g)
        return (labels == 1).astype(np.uint8)


def _check_shape(answer: Array, wanted: tuple[int, ...], function: object, name: str) -> None:
    if answer.shape != wanted:
        shape = "None" if answer.shape == () and answer.item() is None else answer.shape
        message = WRONG_SHAPE.format(name=name, rows=wanted[0], wanted=wanted, shape=shape)
        raise BrokenContract(message, function)
