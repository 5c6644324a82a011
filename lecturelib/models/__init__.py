"""Known laws of (X, Y): they can be sampled, and their η and risks are computed, not estimated."""

from lecturelib.models.catalogue import linear_eta, moons, normals, rings, uniform_box, wave, xor
from lecturelib.models.density import DensityModel, ManyClassModel
from lecturelib.models.eta import EtaModel
from lecturelib.models.mixture import Mixture
from lecturelib.models.model import Model
from lecturelib.models.valley import sine_valley

__all__ = [
    "DensityModel",
    "EtaModel",
    "ManyClassModel",
    "Mixture",
    "Model",
    "linear_eta",
    "moons",
    "normals",
    "rings",
    "sine_valley",
    "uniform_box",
    "wave",
    "xor",
]
