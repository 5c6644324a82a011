"""Make copies of scipy's laws faithful, in this process or in a worker."""

import copyreg
from functools import partial
from typing import Any

from joblib import wrap_non_picklable_objects
from scipy import stats

# Pickle and copy call Normal.__new__ with no arguments, which gives the standard normal law.
# Mending the class also mends the laws built on one, and any η that refers to one.
copyreg.pickle(stats.Normal, lambda law: (object.__new__, (stats.Normal,), vars(law)))
# A frozen poisson_binom forgets that its parameter is a vector, unless it is frozen again.
copyreg.pickle(
    type(stats.poisson_binom([0.5])),
    lambda law: (partial(type(law), **law.kwds), (law.dist, *law.args)),  # type: ignore[misc]
)


class HoldsLaws:
    """Transformed laws, and those of `make_distribution`, hold functions that pickle refuses."""

    def __getstate__(self) -> dict[str, Any]:
        return {name: _portable(value) for name, value in vars(self).items()}


def _portable(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_portable, value))
    is_new_style = hasattr(value, "iccdf")
    return wrap_non_picklable_objects(value, keep_wrapper=False) if is_new_style else value
