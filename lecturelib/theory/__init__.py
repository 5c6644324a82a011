"""The quantities in the theorems: limits, bounds, Stone's conditions and constructions."""

from lecturelib.theory.concentration import hoeffding_bound, vc_bound
from lecturelib.theory.nearest_neighbours import knn_limit_risk
from lecturelib.theory.networks import ExplicitNetwork, approximating_network, tent_network
from lecturelib.theory.pieces import affine_pieces, kinks
from lecturelib.theory.plug_in import plug_in_bounds
from lecturelib.theory.shattering import sauer_bound, shatter_coefficient
from lecturelib.theory.stone import cone_bound, stone_conditions, stone_terms
from lecturelib.theory.thresholds import threshold_deviation, threshold_risks

__all__ = [
    "ExplicitNetwork",
    "affine_pieces",
    "approximating_network",
    "cone_bound",
    "hoeffding_bound",
    "kinks",
    "knn_limit_risk",
    "plug_in_bounds",
    "sauer_bound",
    "shatter_coefficient",
    "stone_conditions",
    "stone_terms",
    "tent_network",
    "threshold_deviation",
    "threshold_risks",
    "vc_bound",
]
