"""Train a 2-32-32-1 network beside scikit-learn's, on the same schedule."""

import warnings

from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.measure import compare, growth, verdict
from lecturelib.rules.neural_net.classifier import NeuralNetClassifier

N, EPOCHS = 1_000, 200
ACCURACY_MARGIN = 0.01


def main() -> bool:
    X, y = make_moons(N, noise=0.25, random_state=0)
    held_out = make_moons(50_000, noise=0.25, random_state=1)
    ours = NeuralNetClassifier(hidden=(32, 32), epochs=EPOCHS, batch_size=32, random_state=0)
    # No penalty and no early stop, so that both take the same number of steps on the same loss.
    peer = MLPClassifier(
        (32, 32), alpha=0, batch_size=32, max_iter=EPOCHS, n_iter_no_change=EPOCHS, random_state=0
    )
    name = f"Network 2-32-32-1, n = {N:,}, {EPOCHS} epochs"
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn")
        fast = compare(name, lambda: ours.fit(X, y), lambda: peer.fit(X, y), speedup=3)
    our_accuracy, peer_accuracy = ours.score(*held_out), peer.score(*held_out)
    accurate = our_accuracy >= peer_accuracy - ACCURACY_MARGIN
    print(
        f"{name}: held-out accuracy {our_accuracy:.4f} against {peer_accuracy:.4f} "
        f"(at most {ACCURACY_MARGIN} lower, {verdict(accurate)})"
    )
    tenth = X[: N // 10], y[: N // 10]
    linear = growth(name, lambda: ours.fit(*tenth), lambda: ours.fit(X, y), predicted=10)
    return fast and accurate and linear
