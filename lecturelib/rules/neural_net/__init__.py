"""A feed-forward network in plain numpy, in the order in which to read it.

``activations`` and ``losses`` hold each function beside its derivative, ``propagation`` computes
outputs and gradients, ``optimizers`` turns gradients into steps, ``classifier`` puts them together,
and ``diagnosis`` notices when training has failed.
"""

from lecturelib.rules.neural_net.activations import ACTIVATIONS
from lecturelib.rules.neural_net.classifier import NeuralNetClassifier
from lecturelib.rules.neural_net.propagation import (
    backpropagate,
    flatten,
    forward,
    initial_layers,
    mean_loss,
    unflatten,
)

__all__ = [
    "ACTIVATIONS",
    "NeuralNetClassifier",
    "backpropagate",
    "flatten",
    "forward",
    "initial_layers",
    "mean_loss",
    "unflatten",
]
