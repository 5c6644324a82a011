"""The laws of scipy.stats on the line, frozen or new-style, behind one interface."""

import warnings
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from scipy import stats
from scipy.special import ndtr

from lecturelib._settings import as_count
from lecturelib.models._agreement import check_density, check_draws, disagreement
from lecturelib.models._inputs import Array
from lecturelib.models._law import Law

TAIL_LEVELS = ndtr(-np.arange(0, 7.6, 0.125))  # from 1/2 down to 3e-14
MAX_ATOMS = 2**20  # on each side of the median
MAX_BINS = 10**5
MAX_UNLISTED_MASS = 1e-3
LAST_ATOM = 2**52  # beyond it, floats skip integers


def _same_point(x: Array, atom: Array, shift: float, step: float = 1) -> Any:
    """Equality up to the rounding of a shift, ours or another law's: 0.1 is 10.1 − 10."""
    return np.abs(x - atom) <= 4 * np.spacing(np.abs(atom) + abs(shift)) + 1e-12 * step


class _Scipy(Law):
    """A law that scipy evaluates and draws from; `name` is the argument to blame in an error."""

    def __init__(self, law: Any, name: str) -> None:
        self.law, self.name, self.frozen = law, name, hasattr(law, "rvs")

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        x = self.law.rvs(size=n, random_state=rng) if self.frozen else self.law.sample(n, rng=rng)
        return np.asarray(x, dtype=float).reshape(n, 1)

    def __getstate__(self) -> dict[str, Any]:
        X = self._draw(3, np.random.default_rng(0))
        return super().__getstate__() | {"witness": (X, self._log_density(X))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if (witness := vars(self).pop("witness", None)) is not None:
            X, logs = witness
            if not np.allclose(self._log_density(X), logs):
                raise disagreement(self.name, "a copy of it has another density")


class Continuous(_Scipy):
    """A law with a density on the line: integrated between its quantiles."""

    def __init__(self, law: Any, name: str) -> None:
        super().__init__(law, name)
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                check_density(self)
                if not self.frozen:
                    law.icdf(0.5)  # scipy cannot move a law that has a parameter called p
        except TypeError as error:
            raise ValueError(
                f"scipy cannot evaluate {name}: {error}. If you wrote it, check its methods; in "
                "place of a new-style law, use a frozen one, with loc and scale."
            ) from error

    def _log_density(self, X: Array) -> Array:
        law = self.law
        if isinstance(getattr(law, "dist", None), type(stats.laplace)):
            # scipy takes the logarithm of Laplace's density after it has underflowed.
            return stats.gennorm.logpdf(X[:, 0], 1, *law.args, **law.kwds)
        with np.errstate(all="ignore"):
            values = law.logpdf(X[:, 0])
        # Some formulas give ∞ − ∞ where the density has long since vanished.
        return np.where(np.isnan(values), -np.inf, values)

    @cached_property
    def _landmarks(self) -> Array:
        """Where scipy's families have poles: the finite ends of the support, and the median."""
        points = np.r_[self.law.support(), self.law.median()]
        return points[np.isfinite(points)]

    @cached_property
    def _knots(self) -> Array:
        """Quantiles that reach far into both tails, the ends of the support, and those of bins."""
        law, knots = self.law, np.r_[self._quantiles(), self.law.support()]
        if self.frozen and isinstance(law.dist, stats.rv_histogram):
            bins = law.dist._hbins
            as_count(len(bins) - 1, f"The number of bins of {self.name}", 1, MAX_BINS)
            knots = np.r_[knots, np.interp(bins, bins[[0, -1]], law.support())]
        return knots[np.isfinite(knots)]

    def _quantiles(self) -> Array:
        # An F found by quadrature may never reach the extreme levels.
        for tail in (TAIL_LEVELS, TAIL_LEVELS[TAIL_LEVELS > 1e-7]):
            levels = np.r_[tail, 1 - tail[1:]]
            # A knot only guides the integration: an inexact quantile does no harm.
            with warnings.catch_warnings(action="ignore"), suppress(ValueError):
                try:
                    return self.law.ppf(levels) if self.frozen else self.law.icdf(levels)
                except TypeError:  # scipy's own choice of method fails in the tails of some laws
                    return self.law.icdf(levels, method="inversion")
        raise disagreement(self.name, "scipy cannot find its quantiles")

    def _tails(self, x: Array) -> tuple[Array, Array]:
        """P(X ≤ x) and P(X > x), each accurate when it is small."""
        with np.errstate(all="ignore"):
            below, above = self.law.cdf(x), (self.law.sf if self.frozen else self.law.ccdf)(x)
        # Far outside the knots a formula may overflow, and a quadrature may miss the whole law.
        is_right, outside = x > self._knots[0], (x < self._knots.min()) | (x > self._knots.max())
        broken = np.isnan(below + above) | (outside & (np.where(is_right, above, below) > 1e-6))
        below, above = np.where(broken, is_right, below), np.where(broken, ~is_right, above)
        return np.clip(below, 0, 1), np.clip(above, 0, 1)


class Table(Law):
    """Finitely many points, in increasing order, moved by `shift`."""

    discrete = True

    def __init__(self, points: Array, masses: Array, shift: float) -> None:
        self.points, self.masses, self.shift = points + shift, masses / masses.sum(), shift
        self._atoms = self.points, self.masses

    def _log_density(self, X: Array) -> Array:
        nearest = np.searchsorted((self.points[:-1] + self.points[1:]) / 2, X[:, 0])
        step = np.diff(self.points).min(initial=1)
        is_atom = _same_point(X[:, 0], self.points[nearest], self.shift, step)
        with np.errstate(divide="ignore"):
            return np.log(self.masses[nearest] * is_atom)

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        return rng.choice(self.points, size=(n, 1), p=self.masses)


class Lattice(_Scipy):
    """A law on the integers, moved by `shift` here because scipy rounds shifted draws."""

    discrete = True

    def __init__(self, law: Any, name: str, shift: float = 0.0) -> None:
        super().__init__(law, name)
        self.shift = shift

    def _log_density(self, X: Array) -> Array:
        k = np.round(X[:, 0] - self.shift)
        with np.errstate(all="ignore"):
            values = self.law.logpmf(k)
        return np.where(_same_point(X[:, 0], k + self.shift, self.shift), values, -np.inf)

    def _draw(self, n: int, rng: np.random.Generator) -> Array:
        return super()._draw(n, rng) + self.shift

    @cached_property
    def _atoms(self) -> tuple[Array, Array]:
        """Widen a window round the median until the masses at its ends underflow."""
        (first, last), median = self.law.support(), float(self.law.median())
        for reach in (2**8, 2**12, 2**16, MAX_ATOMS):
            k = np.arange(max(first, median - reach), min(last, median + reach) + 1, dtype=float)
            masses = self.law.pmf(k)
            ends_vanish = (k[0] == first or masses[0] == 0) and (k[-1] == last or masses[-1] == 0)
            if ends_vanish and masses.sum() > 1 - 1e-6:
                break
            if reach == MAX_ATOMS or (reach == 2**16 and masses.sum() > 1 - 1e-12):
                k, masses = self._with_tails(k, masses, reach)
                break
        if not abs(masses.sum() - 1) < 1e-6:
            raise disagreement(self.name, f"its masses sum to {masses.sum():.7g}")
        points, levels = k + self.shift, np.r_[0, masses.cumsum()]
        check_draws(self, lambda x: levels[points.searchsorted(x, side="right")])
        return points, masses / masses.sum()

    def _with_tails(self, k: Array, masses: Array, reach: int) -> tuple[Array, Array]:
        """Beyond the window, one atom stands for each of a row of ever longer blocks."""
        if (unlisted := 1 - masses.sum()) > MAX_UNLISTED_MASS:
            raise ValueError(
                f"{self.name} must have all but {MAX_UNLISTED_MASS:g} of its mass within "
                f"{MAX_ATOMS:,} steps of its median, and leaves {unlisted:.2g} outside. Check "
                "that its masses sum to 1, or use a continuous law in its place."
            )
        ends = np.geomspace(reach, LAST_ATOM, 2**15).round() - reach
        middles, lengths = (ends[:-1] + ends[1:] + 1) // 2, np.diff(ends)
        far = np.r_[k[0] - middles[::-1], k[-1] + middles]
        with np.errstate(all="ignore"):
            blocks = np.nan_to_num(self.law.pmf(far)) * np.r_[lengths[::-1], lengths]
        if blocks.sum() > 1e-12:
            blocks *= max(unlisted, 0) / blocks.sum()
        return np.insert(far, len(middles), k), np.insert(blocks, len(middles), masses)
