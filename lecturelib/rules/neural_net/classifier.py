"""The network as a classification rule: minibatch training, and a record of the run."""

import copy
import warnings
from collections.abc import Collection, Iterator, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from lecturelib._chunks import slices
from lecturelib._language import Text
from lecturelib._progress import progress
from lecturelib._settings import as_choice, as_count, as_positive
from lecturelib.rules._base import Rule, all_or_nothing
from lecturelib.rules.neural_net.divergence import find_symptom
from lecturelib.rules.neural_net.losses import LOSSES, probabilities
from lecturelib.rules.neural_net.optimizers import OPTIMIZERS
from lecturelib.rules.neural_net.propagation import (
    Layers,
    backpropagate,
    flatten,
    forward,
    initial_layers,
    unflatten,
)

CHUNK_ROWS = 256


class NeuralNetClassifier(Rule):
    """A feed-forward network, trained on minibatches with gradients from backpropagation.

    Hidden layers compute aⱼ = σ(Wⱼaⱼ₋₁ + bⱼ) from a₀ = x. An affine output layer gives one score
    for two classes, or a score for each class if there are more, and the logistic or softmax
    function turns scores into probabilities. Standardise X first. With P weights, ``fit`` takes
    time O(epochs·n·P) and ``predict`` O(P) for each query.

    Training that overflows, ends far worse than a constant prediction, or leaves a layer dead or
    saturated gives a ``ConvergenceWarning``. An overflow ends the run at the epoch before it.

    Parameters
    ----------
    hidden : sequence of int
        The widths of the hidden layers. With ``()`` and the log loss this is logistic regression.
    activation : {"relu", "logistic", "arctan", "tanh"}
    loss : {"log", "squared"}
        −log of the probability of the label, or the squared distance of probabilities from labels.
    optimizer : {"adam", "sgd", "momentum"}
    learning_rate : float
        The default suits Adam; plain SGD wants about 0.1 on standardised data.
    epochs : int
        Passes over the sample, each in a new random order.
    batch_size : int
        Points for each step. With n or more, "sgd" is gradient descent.
    snapshots : collection of int
        The epochs whose weights to keep for `at_epoch`; 0 is the untrained network.
    random_state : int, Generator, RandomState or None
        Decides the initial weights and the batches.

    Attributes
    ----------
    layers_ : list of (W, b)
        W has a row for each unit. The last pair is the output layer.
    loss_history_ : ndarray of shape (epochs + 1,)
        The mean loss on the whole sample after 0, 1, 2, … epochs.
    snapshots_ : dict
        The layers at each epoch that was kept.
    diverged_ : bool
        Whether ``fit`` warned that training had failed.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> net = NeuralNetClassifier(snapshots=[0, 10], random_state=0).fit(X, y)
    >>> net.predict(X)
    array([0, 1, 1, 0])
    >>> [a.shape for a in net.at_epoch(10).hidden_activations(X)]
    [(4, 32), (4, 32)]
    """

    def __init__(
        self,
        *,
        hidden: Sequence[int] = (32, 32),
        activation: str = "relu",
        loss: str = "log",
        optimizer: str = "adam",
        learning_rate: float = 1e-3,
        epochs: int = 200,
        batch_size: int = 32,
        snapshots: Collection[int] = (),
        random_state: int | np.random.Generator | np.random.RandomState | None = None,
    ) -> None:
        self.hidden = hidden
        self.activation = activation
        self.loss = loss
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.batch_size = batch_size
        self.snapshots = snapshots
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from new random weights."""
        self._check_settings()
        X, codes = self._validate_training(X, y)
        targets = np.eye(len(self.classes_))[codes] if len(self.classes_) > 2 else codes[:, None]
        targets = targets.astype(float)
        with np.errstate(over="ignore", invalid="ignore"):
            symptom = self._record(self._train(X, targets), X, targets)
            symptom = symptom or find_symptom(self.layers_, X, targets, self.activation)
        self.diverged_ = symptom is not None
        if self.diverged_:
            warnings.warn(
                f"Training diverged or stalled, and the network is not to be trusted: {symptom}. "
                "Standardise X (sklearn.preprocessing.StandardScaler), or try a smaller "
                "learning_rate; if the loss falls only slowly, try more epochs or fewer layers.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable class; in a tie, the first."""
        codes = self.predict_proba(X).argmax(axis=1)
        return self.classes_[codes]

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The probability of each of ``classes_``; with two, the second column estimates η."""
        X = self._validate_queries(X)
        p = probabilities(self._scores(self.layers_, X))
        if len(self.classes_) == 1:
            return np.ones_like(p)
        return np.hstack([1 - p, p]) if len(self.classes_) == 2 else p

    def hidden_activations(self, X: ArrayLike) -> list[np.ndarray]:
        """The outputs a₁, a₂, … of the hidden layers, each of shape (len(X), width)."""
        X = self._validate_queries(X)
        return forward(self.layers_, X, activation=self.activation)[0][1:]

    def at_epoch(self, epoch: int) -> Self:
        """The fitted classifier as it was after `epoch` epochs, one of those in ``snapshots``."""
        check_is_fitted(self)
        if epoch not in self.snapshots_:
            raise ValueError(
                f"epoch must be one of those kept, {list(self.snapshots_)}; got {epoch!r}. "
                "List it in snapshots and fit again."
            )
        past = copy.copy(self)
        past.layers_ = self.snapshots_[epoch]
        past.loss_history_ = self.loss_history_[: int(epoch) + 1]
        return past

    def _train(self, X: np.ndarray, y: np.ndarray) -> Iterator[Layers]:
        """Yield the layers at the start and after each epoch."""
        rng = np.random.default_rng(self.random_state)
        sizes = [X.shape[1], *self.hidden, y.shape[1]]
        activation, loss = self.activation, self.loss
        # The layers are views of one vector, so the optimiser moves them all in one operation.
        theta = flatten(initial_layers(sizes, activation=activation, random_state=rng))
        gradient = np.empty_like(theta)
        layers, out = unflatten(theta, sizes), unflatten(gradient, sizes)
        optimizer = OPTIMIZERS[self.optimizer](theta, learning_rate=self.learning_rate)
        yield layers
        for _ in progress(
            range(self.epochs), total=self.epochs, description=Text("Epochs", "Épocas")
        ):
            order = rng.permutation(len(X))
            X, y = X.take(order, axis=0), y.take(order, axis=0)
            for batch in slices(len(X), self.batch_size):
                backpropagate(layers, X[batch], y[batch], activation=activation, loss=loss, out=out)
                optimizer.step(gradient)
            yield layers

    def _record(self, run: Iterator[Layers], X: np.ndarray, y: np.ndarray) -> str | None:
        """Follow a run, keeping its losses and snapshots; stop and say so if it overflows."""
        self.snapshots_: dict[int, Layers] = {}
        losses, symptom = [], None
        for epoch, layers in enumerate(run):
            scores = self._scores(layers, X)
            if epoch > 0 and not (np.isfinite(scores).all() and np.isfinite(flatten(layers)).all()):
                symptom = f"the numbers overflowed in epoch {epoch}, which was undone"
                break
            losses.append(LOSSES[self.loss].function(scores, y).mean())
            self.layers_: Layers = [(W.copy(), b.copy()) for W, b in layers]
            if epoch in self.snapshots:
                self.snapshots_[epoch] = self.layers_
        self.loss_history_: np.ndarray = np.array(losses)
        return symptom

    def _scores(self, layers: Layers, X: np.ndarray) -> np.ndarray:
        chunks = (X[chunk] for chunk in slices(len(X), CHUNK_ROWS))
        return np.vstack([forward(layers, x, activation=self.activation)[1][-1] for x in chunks])

    def _check_settings(self) -> None:
        if not isinstance(self.hidden, Sequence | np.ndarray):
            raise ValueError(
                f"hidden must list the layers' widths, as (32,) or (32, 32); got {self.hidden!r}."
            )
        for width in self.hidden:
            as_count(width, "Each width in hidden")
        as_choice(self.loss, "loss", LOSSES)
        as_choice(self.optimizer, "optimizer", OPTIMIZERS)
        as_positive(self.learning_rate, "learning_rate")
        as_count(self.batch_size, "batch_size")
        epochs = range(as_count(self.epochs, "epochs") + 1)
        if not isinstance(self.snapshots, Collection) or any(
            epoch not in epochs for epoch in self.snapshots
        ):
            raise ValueError(
                f"snapshots must list epochs from 0 to {self.epochs}, as [0, {self.epochs}]; "
                f"got {self.snapshots!r}."
            )
