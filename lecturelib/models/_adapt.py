"""Recognise the many forms that a law takes in scipy.stats."""

from typing import Any

import numpy as np
from scipy import stats

from lecturelib.models._inputs import as_finite
from lecturelib.models._law import Law
from lecturelib.models._multivariate import Normal, Student
from lecturelib.models._univariate import Continuous, Lattice, Table


def from_scipy(law: Any, name: str) -> Law:
    """Wrap a scipy law that is not a mixture; `name` is the argument to blame in an error."""
    # scipy does not export the classes of its frozen and new-style laws.
    kinds = {kind.__name__ for kind in type(law).__mro__}
    if kinds & {"rv_continuous", "rv_discrete"} and not _is_stock_family(law):
        return from_scipy(law(), name)
    if kinds & {"rv_generic", "multi_rv_generic", "type"}:
        raise TypeError(
            f"{name} is a family of laws, not a law. Freeze it by giving its parameters, "
            "as in scipy.stats.norm(0, 1)."
        )
    if kinds & {"multivariate_normal_frozen", "multivariate_t_frozen"}:
        return _elliptical(law, name)
    if kinds & {"rv_continuous_frozen", "ContinuousDistribution"}:
        return Continuous(_single(law, name), name)
    if "rv_discrete_frozen" in kinds:
        return _frozen_discrete(_single(law, name), name)
    if "DiscreteDistribution" in kinds:
        return Lattice(_single(law, name), name)
    raise TypeError(
        f"{name} must be a scipy.stats law on the line, a multivariate_normal, a multivariate_t, "
        f"a uniform_box or a Mixture, got {type(law).__name__}."
    )


def _is_stock_family(law: Any) -> bool:
    """True of `norm` or `poisson`; false of a histogram or a table, which is one law already."""
    return law.numargs > 0 or type(getattr(stats, str(law.name), None)) is type(law)


def _single(law: Any, name: str) -> Any:
    with np.errstate(all="ignore"):
        low, high = law.support()
    if np.ndim(low) or np.ndim(high):
        raise ValueError(
            f"{name} has arrays as parameters, so it is several laws. Give it single numbers; "
            "for several dimensions use scipy.stats.multivariate_normal."
        )
    if not low <= high:
        raise ValueError(f"{name} has invalid parameters. Check that its scale is positive.")
    return law


def _frozen_discrete(law: Any, name: str) -> Law:
    family, shapes = law.dist, dict(law.kwds)
    shift = float(shapes.pop("loc", sum(law.args[family.numargs :])))
    if hasattr(family, "xk"):
        return Table(np.asarray(family.xk, float), np.asarray(family.pk, float), shift)
    return Lattice(family(*law.args[: family.numargs], **shapes), name, shift)


def _elliptical(law: Any, name: str) -> Law:
    is_student = hasattr(law, "df")
    centre, matrix = (law.loc, law.shape) if is_student else (law.mean, law.cov)
    centre = as_finite(centre, f"The centre of {name}")
    scales = np.sqrt(np.diag(matrix))
    if not scales.all() or np.linalg.matrix_rank(matrix / np.outer(scales, scales)) < law.dim:
        raise ValueError(
            f"{name} has a singular covariance, so it has no density. "
            "Drop the redundant coordinates."
        )
    if law.dim > 1:
        return Student(law) if is_student else Normal(centre, matrix)
    family, shapes = (stats.t, [law.df]) if is_student else (stats.norm, [])
    return Continuous(family(*shapes, centre[0], scales[0]), name)
