"""Do the methods of a scipy law describe one law?

Samples come from its draws, η from its density, and risks from its distribution function. Nothing
in scipy makes them agree: a law on the circle, or one written by hand, may be three laws at once.
"""

from typing import Any

import numpy as np
from scipy.special import rel_entr

from lecturelib.models._inputs import Array, Function

FEW_DRAWS, DRAWS = 32, 4096
LOW_RANKS = np.unique(np.r_[2 ** np.arange(7) - 1, 128 : DRAWS // 2 : 128])
RANKS = np.r_[LOW_RANKS, DRAWS // 2, DRAWS - 1 - LOW_RANKS]


def check_draws(law: Any, cdf: Function) -> None:
    """Refuse a law whose seeded draws do not follow the distribution function."""

    def nearest_levels(x: Array, levels: Array) -> Array:
        """F at x, which is an interval where x is an atom: its points nearest to the levels."""
        blur = 4 * np.spacing(np.abs(x) + np.quantile(np.abs(x), 0.75))  # the rounding of a shift
        return np.clip(levels, cdf(x - blur), cdf(x + blur)).clip(0, 1)

    # Draws made by inverting F can be very slow, but then a few of them prove the agreement.
    uniform = np.random.default_rng(0).random(4)
    if np.allclose(nearest_levels(_draws(law, 4), uniform), uniform):
        return
    seen = (RANKS + 0.5) / DRAWS
    due = nearest_levels(np.sort(_draws(law, DRAWS))[RANKS], seen)
    # By Chernoff's bound, a sound law strays this far with probability about 1e-9.
    if not DRAWS * (rel_entr(seen, due) + rel_entr(1 - seen, 1 - due)).max() < 25:
        raise disagreement(law.name, "its draws do not follow its density")


def check_density(law: Any) -> None:
    """Refuse a law on the line unless draws, density and distribution function agree."""
    x = np.unique(_draws(law, FEW_DRAWS))
    if len(x) < 0.75 * FEW_DRAWS or not np.isfinite(x).all():
        raise ValueError(
            f"{law.name} puts much of its mass on a few floating-point numbers. Check that it has "
            "total mass 1, move it nearer to 0, or give it milder parameters."
        )
    for side, start, end in zip((0, 1), x[[0, -1]], law.law.support(), strict=True):
        _check_tail(law, side, start, end, x[-1] - x[0])
    # Long steps suit a noisy F, and short ones a density with many jumps.
    if not any(_is_slope(law, x, step) for step in (1e-2, 1e-5)):
        raise disagreement(law.name, "its density is not the slope of its distribution function")
    check_draws(law, law.law.cdf)


def _is_slope(law: Any, x: Array, step: float) -> bool:
    """Over a step F must grow by density × step. A few steps may hold a jump or a pole."""
    inner, gaps = x[1:-1], np.diff(x)
    steps = inner[:, None] + np.minimum(gaps[:-1], gaps[1:])[:, None] * [-step, 0, step]
    density = np.exp(law._log_density(steps.reshape(-1, 1))).reshape(steps.shape)
    by_simpson = density @ [1, 4, 1] * (steps[:, 2] - steps[:, 0]) / 6
    growth = np.diff(law.law.cdf(steps[:, ::2]))[:, 0]
    return np.isclose(by_simpson, growth, rtol=1e-4, atol=1e-6 * step).mean() >= 0.75


def _draws(law: Any, n: int) -> Array:
    try:
        return law._draw(n, np.random.default_rng(0))[:, 0]
    except (ValueError, RuntimeError) as error:
        raise disagreement(law.name, "scipy cannot draw from it") from error


def _check_tail(law: Any, side: int, start: float, end: float, span: float) -> None:
    """Towards the end of the support F must reach `side`, 0 or 1, and not pass it."""
    powers = 4.0 ** np.arange(-1, 16)
    if np.isfinite(end):
        x = end + (1 - 2 * side) * max(abs(start - end), 2**20 * np.spacing(abs(end))) / 4 / powers
    else:
        x = start + np.sign(end) * span * powers
    x = x[np.abs(x - end) > 16 * np.spacing(np.abs(x))]
    if len(x):
        rest = np.nanmin((1 - 2 * side) * (law.law.cdf(x) - side), initial=1)
        # A pole or a heavy tail holds about density × distance, over its exponent.
        distance = abs(x[-1] - (end if np.isfinite(end) else start))
        if not -1e-4 < rest < 1e-5 + 1e3 * distance * np.exp(law._log_density(x[-1:, None])[0]):
            raise disagreement(law.name, "its density does not have total mass 1 on the line")


def disagreement(name: str, cause: str) -> ValueError:
    return ValueError(
        f"{name} is not one law on the line: {cause}. If you wrote it, check its formulas and "
        "its support, and give it a _cdf; in place of a law on the circle, use one on an interval."
    )
