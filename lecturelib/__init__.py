"""Known laws, classification rules and live figures, for *The Theory of Classification*.

A *model* is a law of (X, Y) whose η and L* are known. A *rule* learns a classifier from a sample.
`explore` turns a drawing into a figure that the reader can move.

Each name is imported when it is first used, so `check` runs where there is only numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lecturelib import figures, models, theory
    from lecturelib._language import set_language
    from lecturelib.exercises import check
    from lecturelib.experiments import risk_curve
    from lecturelib.figures import explore
    from lecturelib.models import DensityModel, EtaModel, ManyClassModel, Mixture
    from lecturelib.rules.erm import ERMClassifier
    from lecturelib.rules.histogram import HistogramClassifier
    from lecturelib.rules.kernel import KernelClassifier
    from lecturelib.rules.knn import KNNClassifier
    from lecturelib.rules.neural_net import NeuralNetClassifier
    from lecturelib.rules.perceptron import Perceptron
    from lecturelib.rules.plug_in import PlugInClassifier
    from lecturelib.rules.self_training import SequentialSelfTraining
    from lecturelib.tables import read_table

__all__ = [
    "DensityModel",
    "ERMClassifier",
    "EtaModel",
    "HistogramClassifier",
    "KNNClassifier",
    "KernelClassifier",
    "ManyClassModel",
    "Mixture",
    "NeuralNetClassifier",
    "Perceptron",
    "PlugInClassifier",
    "SequentialSelfTraining",
    "check",
    "explore",
    "figures",
    "models",
    "read_table",
    "risk_curve",
    "set_language",
    "theory",
]

_PARTS = ("exercises", "experiments", "figures", "models", "rules", "theory")
_HOMES = {
    "DensityModel": "models",
    "ERMClassifier": "rules.erm",
    "EtaModel": "models",
    "HistogramClassifier": "rules.histogram",
    "KNNClassifier": "rules.knn",
    "KernelClassifier": "rules.kernel",
    "ManyClassModel": "models",
    "Mixture": "models",
    "NeuralNetClassifier": "rules.neural_net",
    "Perceptron": "rules.perceptron",
    "PlugInClassifier": "rules.plug_in",
    "SequentialSelfTraining": "rules.self_training",
    "check": "exercises",
    "explore": "figures",
    "read_table": "tables",
    "risk_curve": "experiments",
    "set_language": "_language",
}


def __getattr__(name: str) -> Any:
    if name in _PARTS:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
