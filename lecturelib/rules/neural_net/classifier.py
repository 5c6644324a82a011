"""The network as a classification rule: minibatch training, and a record of the run."""

import copy
import math
import warnings
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import StandardScaler
from sklearn.utils import gen_batches
from sklearn.utils.validation import check_is_fitted

from lecturelib._language import Text
from lecturelib._progress import progress
from lecturelib._settings import as_choice, as_count, as_generator, as_positive, is_number
from lecturelib.rules._base import Rule, all_or_nothing
from lecturelib.rules.neural_net.diagnosis import ROWS_EXAMINED, find_symptom
from lecturelib.rules.neural_net.losses import LOSSES, probabilities
from lecturelib.rules.neural_net.optimizers import OPTIMIZERS
from lecturelib.rules.neural_net.propagation import (
    Layers,
    backpropagate,
    count_weights,
    flatten,
    forward,
    initial_layers,
    unflatten,
)

CHUNK_ROWS = 256
MAX_LAYERS, MAX_EPOCHS, MAX_GIGABYTES = 1_000, 1_000_000, 2


class NeuralNetClassifier(Rule):
    """A feed-forward network, trained on minibatches with gradients from backpropagation.

    Hidden layers compute aⱼ = σ(Wⱼaⱼ₋₁ + bⱼ) from a₀ = x. An affine output layer gives one score
    for two classes, or a score for each class if there are more, and the logistic or softmax
    function turns scores into probabilities. With P weights, ``fit`` takes
    time O(epochs·n·P) and ``predict`` O(P) for each query. A run that needs over 2 GB is refused.

    Training gives a ``ConvergenceWarning`` if it overflows, leaves a layer dead or saturated, ends
    no better than a constant prediction where it could be, or stops while it has much to learn.
    An overflow ends the run at the epoch before it.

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
    epochs : int or "auto"
        Passes over the sample, each in a new random order. A number trains on X as it is. "auto"
        trains on standardised columns, so that their units do not matter, for 200 epochs, or more
        if the sample and the network are small.
    batch_size : int
        Points for each step. With n or more, "sgd" is gradient descent.
    snapshots : collection of int
        The epochs whose weights to keep for `at_epoch`; 0 is the untrained network.
    random_state : int, Generator, RandomState or None
        Decides the initial weights and the batches.

    Attributes
    ----------
    layers_ : list of (W, b)
        W has a row for each unit. The first pair acts on X itself, and the last is the output.
    loss_history_ : ndarray of shape (epochs + 1,)
        The mean loss on the whole sample after 0, 1, 2, … epochs.
    snapshots_ : dict
        The layers at each epoch that was kept.
    diverged_ : bool
        Whether ``fit`` warned that training had failed or stopped too soon.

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
        epochs: int | Literal["auto"] = "auto",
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
        outputs = len(self.classes_) if len(self.classes_) > 2 else 1
        sizes = [X.shape[1], *map(int, self.hidden), outputs]
        epochs = self._plan_epochs(len(X), sizes)
        targets = (codes[:, None] == (np.arange(outputs) if outputs > 1 else 1)).astype(float)
        train = self._train_standardised if self.epochs == "auto" else self._train
        with np.errstate(over="ignore", invalid="ignore"):
            symptom = self._record(train(X, targets, sizes, epochs), X, targets) or find_symptom(
                self.layers_, X, targets, self.activation, self.loss_history_
            )
        self.diverged_ = symptom is not None
        if self.diverged_:
            scaling = "" if self.epochs == "auto" else "Standardise X, or let epochs='auto' do it. "
            warnings.warn(
                f"Training diverged or did not converge: {symptom}. {scaling}Try more epochs, "
                "more units in fewer layers, or another learning_rate.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return self

    def _train(
        self, X: np.ndarray, y: np.ndarray, sizes: list[int], epochs: int
    ) -> Iterator[Layers]:
        """Run stochastic gradient descent; yield the layers at the start and after each epoch."""
        rng, activation, loss = as_generator(self.random_state), self.activation, self.loss
        theta = flatten(initial_layers(sizes, activation=activation, random_state=rng))
        G = np.empty_like(theta)
        layers, out = unflatten(theta, sizes), unflatten(G, sizes)  # views of θ and of G
        optimizer = OPTIMIZERS[self.optimizer]()
        batches = list(gen_batches(len(X), self.batch_size))
        yield layers
        for _ in progress(range(epochs), total=epochs, description=Text("Epochs", "Épocas")):
            order = rng.permutation(len(X))
            X, y = X[order], y[order]
            for batch in batches:
                backpropagate(layers, X[batch], y[batch], activation=activation, loss=loss, out=out)
                theta -= self.learning_rate * optimizer.direction(G)
            yield layers

    def _train_standardised(
        self, X: np.ndarray, y: np.ndarray, sizes: list[int], epochs: int
    ) -> Iterator[Layers]:
        """Train on (x − mean)/scale, and let the first layer absorb that affine map."""
        columns = StandardScaler().fit(X)
        # A column that never varied has taught nothing, and gets no weight.
        mean, scale = columns.mean_, np.where(np.ptp(X, axis=0) > 0, columns.scale_, np.inf)
        for (W, b), *rest in self._train((X - mean) / scale, y, sizes, epochs):
            yield [(W / scale, b - W / scale @ mean), *rest]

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

    def _record(self, run: Iterator[Layers], X: np.ndarray, y: np.ndarray) -> str | None:
        """Follow a run, keeping its losses and snapshots; stop and say so if it overflows."""
        self.snapshots_: dict[int, Layers] = {}
        losses, symptom, kept = [], None, set(self.snapshots)
        for epoch, layers in enumerate(run):
            scores = self._scores(layers, X)
            if epoch > 0 and not (np.isfinite(scores).all() and np.isfinite(flatten(layers)).all()):
                symptom = f"the numbers overflowed in epoch {epoch}, which was undone"
                break
            losses.append(LOSSES[self.loss].function(scores, y).mean())
            self.layers_: Layers = [(W.copy(), b.copy()) for W, b in layers]
            if epoch in kept:
                self.snapshots_[epoch] = self.layers_
        self.loss_history_: np.ndarray = np.array(losses)
        return symptom

    def _scores(self, layers: Layers, X: np.ndarray) -> np.ndarray:
        chunks = (X[start : start + CHUNK_ROWS] for start in range(0, len(X), CHUNK_ROWS))
        return np.vstack([forward(layers, x, activation=self.activation)[1][-1] for x in chunks])

    def _check_settings(self) -> None:
        if not isinstance(self.hidden, Sequence | np.ndarray):
            raise ValueError(
                f"hidden must list the layers' widths, as (32,) or (32, 32); got {self.hidden!r}."
            )
        if len(self.hidden) > MAX_LAYERS:
            raise ValueError(
                f"hidden lists {len(self.hidden):,} layers; the limit is {MAX_LAYERS:,}."
            )
        for width in self.hidden:
            as_count(width, "Each width in hidden")
        as_choice(self.loss, "loss", LOSSES)
        as_choice(self.optimizer, "optimizer", OPTIMIZERS)
        as_positive(self.learning_rate, "learning_rate")
        as_count(self.batch_size, "batch_size")
        if self.epochs != "auto" and as_count(self.epochs, 'epochs, unless "auto",') > MAX_EPOCHS:
            raise ValueError(f"epochs is {self.epochs:,}; the limit is {MAX_EPOCHS:,}.")

    def _plan_epochs(self, n: int, sizes: list[int]) -> int:
        """Return the number of epochs, once sure that the snapshots and the memory allow it."""
        weights = count_weights(sizes)
        # Adam moves each weight by about γ a step, and so θ by γ√P: few weights need many steps.
        steps = min(10_000, 30_000 // math.isqrt(weights))
        enough = max(200, steps // math.ceil(n / self.batch_size))
        epochs = enough if self.epochs == "auto" else int(self.epochs)
        if not isinstance(self.snapshots, Collection) or not all(
            is_number(epoch) and 0 <= epoch <= epochs and epoch % 1 == 0 for epoch in self.snapshots
        ):
            raise ValueError(
                f"snapshots must list epochs from 0 to {epochs}, as [0, {epochs}]; "
                f"got {self.snapshots!r}."
            )
        # Training holds some ten vectors like θ, and four numbers for each unit and row in hand.
        rows = max(CHUNK_ROWS, min(n, max(self.batch_size, ROWS_EXAMINED)))
        numbers = (10 + len(self.snapshots)) * weights + 4 * int(rows) * sum(sizes[1:])
        if (gigabytes := 8 * numbers // 10**9) >= MAX_GIGABYTES:
            raise ValueError(
                f"Training {weights:,} weights would take over {gigabytes:,} GB; the limit is "
                f"{MAX_GIGABYTES} GB. Use narrower layers in hidden, a smaller batch_size or "
                "fewer snapshots."
            )
        return epochs
