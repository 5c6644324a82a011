"""Repeat a rule on samples from a model, and measure its true risk each time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy import stats
from sklearn.base import clone

from lecturelib._language import Text
from lecturelib._progress import progress
from lecturelib._settings import as_count, is_object_with
from lecturelib.models._inputs import Array, Seed
from lecturelib.models.model import Model, check_model

__all__ = ["RiskCurve", "risk_curve"]

MAX_FITS = 10**7
RISK = Text("risk", "riesgo")
EXCESS = Text("excess risk", "exceso de riesgo")
SLOPE = Text("slope {:.2f} [{:.2f}, {:.2f}]", "pendiente {:.2f} [{:.2f}, {:.2f}]")
NO_SLOPE = Text("slope not measurable", "pendiente no medible")


@dataclass(frozen=True, eq=False)
class RiskCurve:
    """The result of `risk_curve`.

    Attributes
    ----------
    sizes : ndarray of shape (len(sizes),)
        The sample sizes n.
    risks : ndarray of shape (len(sizes), repeats)
        The risk Lₙ of each fitted rule.
    bayes_risk : float
        The Bayes risk of the model.
    accuracy : float
        The least excess risk that `Model.risk` can tell from 0.
    """

    sizes: NDArray[np.int64]
    risks: Array
    bayes_risk: float
    accuracy: float = 0.0

    @property
    def mean(self) -> Array:
        """The average risk at each size: an estimate of E Lₙ."""
        return self.risks.mean(axis=1)

    @property
    def excess(self) -> Array:
        """Lₙ − L* for each fitted rule, in the shape of ``risks``."""
        return self.risks - self.bayes_risk

    def slope(self) -> tuple[float, float, float]:
        """The rate a in E Lₙ − L* ≈ C·nᵃ, as (estimate, low, high).

        It is the least-squares slope of log mean excess against log n. The 95% interval allows
        for the spread between repeats, and says nothing of sizes that were not tried.

        Raises
        ------
        ValueError
            If a mean excess is below the accuracy of `Model.risk`, so that its logarithm is noise.
        """
        mean, repeats = self.excess.mean(axis=1), self.risks.shape[1]
        if len(set(self.sizes)) < 2 or repeats < 2:
            raise ValueError("A slope needs at least two different sizes, and repeats ≥ 2.")
        if mean.min() <= self.accuracy:
            raise ValueError(
                f"At n = {self.sizes[mean.argmin()]} the mean excess risk, {mean.min():.1e}, is "
                f"below the accuracy of risk, {self.accuracy:.1e}, so it gives no slope. Use "
                "smaller sizes, a harder model or a larger n_points."
            )
        log_n = np.log(self.sizes) - np.log(self.sizes).mean()
        weights = log_n / (log_n @ log_n)
        estimate = float(weights @ np.log(mean))
        # Each size's share of the variance by the delta method; degrees of freedom by Welch's.
        shares = (weights / mean) ** 2 * self.excess.var(axis=1, ddof=1) / repeats
        if not shares.any():
            return estimate, estimate, estimate
        freedom = (repeats - 1) / np.sum((shares / shares.sum()) ** 2)
        margin = float(stats.t.ppf(0.975, freedom) * np.sqrt(shares.sum()))
        return estimate, estimate - margin, estimate + margin

    def plot(
        self, ax: Any, *, label: str | None = None, color: Any = None, excess: bool = False
    ) -> Any:
        """Draw the mean risk against n, above the Bayes risk, on matplotlib axes; return them.

        The band runs from the 10% to the 90% quantile of the risks. Curves can share axes, and
        ``curve.plot(plt.gca(), label="1-NN").legend()`` names them. With ``excess=True``, draw
        Lₙ − L* on log–log axes, where a rate is a straight line, with `slope` in the legend.
        """
        from lecturelib.figures import plot_bayes_risk  # matplotlib loads only for those who draw

        if excess:
            label = f"{label}: {self._slope_text()}" if label else self._slope_text()
        order = np.argsort(self.sizes)
        sizes, values = self.sizes[order], (self.excess if excess else self.risks)[order]
        (line,) = ax.plot(sizes, values.mean(axis=1), marker="o", label=label, color=color)
        band = np.quantile(values, [0.1, 0.9], axis=1)
        ax.fill_between(sizes, *band, color=line.get_color(), alpha=0.2, linewidth=0)
        ax.set(xscale="log", xlabel="n", ylabel=str(EXCESS if excess else RISK))
        levels = [line.get_ydata()[0] for line in ax.lines if line.get_label() in ("L*", "_L*")]
        if excess:
            ax.set_yscale("log")
            ax.legend()
        elif not np.isclose(levels, self.bayes_risk).any():
            plot_bayes_risk(ax, self.bayes_risk, label="_L*" if levels else "L*")
        return ax

    def _slope_text(self) -> str:
        try:
            return str(SLOPE).format(*self.slope()).replace("-", "−")
        except ValueError:
            return str(NO_SLOPE)


def risk_curve(
    model: Model,
    rule_for: Callable[[int], Any],
    sizes: Iterable[int],
    *,
    repeats: int = 20,
    n_jobs: int | None = None,
    random_state: Seed = None,
    n_points: int | None = None,
) -> RiskCurve:
    """Fit a rule on independent samples of each size, and compute the risk Lₙ of every fit.

    Parameters
    ----------
    model : Model
        The law of the samples, against which the risks are integrated.
    rule_for : function
        ``rule_for(n)`` is the unfitted rule for samples of size n. Each fit uses a clone.
    sizes : sequence of int
    repeats : int
        The number of samples of each size.
    n_jobs : int, optional
        The number of joblib workers. The result does not depend on it, nor on the back end.
    random_state : int or numpy.random.Generator, optional
        Seeds the samples, and every ``random_state`` that the rule or its steps leave as None.
    n_points : int, optional
        Passed to `Model.risk`: fewer points are faster and less accurate.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from lecturelib.models import normals
    >>> curve = risk_curve(normals(), lambda n: GaussianNB(), [20, 2000], random_state=0)
    >>> curve.risks.shape
    (2, 20)
    >>> bool(curve.mean[0] > curve.mean[1] > curve.bayes_risk)
    True
    """
    check_model(model)
    counts, repeats = _as_sizes(sizes), as_count(repeats, "repeats")
    if len(counts) * repeats > MAX_FITS:
        raise ValueError(f"sizes and repeats may ask for at most {MAX_FITS:,} fits; use fewer.")
    rules = [_rule(rule_for, n) for n in counts]
    # Fill the model's caches here, so that no worker repeats the integration.
    model.risk(model.bayes_rule, n_points=n_points)
    seeds = np.random.default_rng(random_state).integers(2**63, size=(len(counts), repeats))
    jobs = (
        delayed(_risk_of_one_fit)(model, rule, n, seed, n_points)
        for rule, n, row in zip(rules, counts, seeds, strict=True)
        for seed in row
    )
    with progress(jobs, total=seeds.size, description=Text("Fitting", "Ajustando")) as steps:
        risks = Parallel(n_jobs=n_jobs)(iter(steps))
    accuracy = model._risk_accuracy(n_points)
    return RiskCurve(np.array(counts), np.reshape(risks, seeds.shape), model.bayes_risk(), accuracy)


def _as_sizes(sizes: Iterable[int]) -> list[int]:
    counts = [as_count(n, "Each of sizes") for n in sizes] if np.iterable(sizes) else []
    if not counts:
        raise ValueError(f"sizes must be a list of sample sizes such as [10, 100], got {sizes!r}.")
    return counts


def _rule(rule_for: Callable[[int], Any], n: int) -> Any:
    rule = rule_for(n) if callable(rule_for) and not hasattr(rule_for, "fit") else None
    if not is_object_with(rule, "fit", "predict"):
        raise TypeError(
            "rule_for must be a function from n to a rule with fit and predict, such as "
            f"lambda n: KNNClassifier(k=5), got {rule_for!r}."
        )
    return clone(rule, safe=False)


def _risk_of_one_fit(model: Model, rule: Any, n: int, seed: int, n_points: int | None) -> float:
    rng = np.random.default_rng(seed)
    X, y = model.sample(n, random_state=rng)
    rule = clone(rule, safe=False)
    _seed(rule, rng)
    rule.fit(X, y)
    return model.risk(rule, n_points=n_points)


def _seed(rule: Any, rng: np.random.Generator) -> None:
    """Seed the rule and what it holds: the steps of a pipeline, a shuffling splitter."""
    settings = rule.get_params(deep=True) if hasattr(rule, "get_params") else {}
    for part in [rule, *(settings[name] for name in sorted(settings))]:
        if getattr(part, "random_state", 0) is None:
            part.random_state = int(rng.integers(2**32))
