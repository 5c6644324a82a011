"""The library's counterpart of each law and each rule of the page."""

import numpy as np

import lecturelib as ll

MODELS = {
    "moons": ll.models.moons(),
    "xor": ll.models.xor(),
    "rings": ll.models.rings(),
    "normals": ll.models.normals(dim=2),
    "valley": ll.models.sine_valley(),
}
ESTIMATORS = {
    "knn": lambda k, **_: ll.KNNClassifier(k=k),
    "window": lambda h, **_: ll.KernelClassifier(h=h),
    "gaussian": lambda h, **_: ll.KernelClassifier(h=h, kernel="gaussian"),
    "histogram": lambda h, **_: ll.HistogramClassifier(h=h),
    "stump": lambda **_: ll.ERMClassifier(family="stumps"),
    "perceptron": lambda steps, **_: ll.Perceptron(max_updates=steps),
    "self_training": lambda h, **_: ll.SequentialSelfTraining(h=h),
}


def fitted(rule, points, seeds, **settings):
    """`points` and `seeds` have rows (x₁, x₂, label). Self-training sees the seeds' labels only."""
    if rule == "self_training":
        points = np.vstack([np.c_[points[:, :2], np.full(len(points), -1)], seeds])
    return ESTIMATORS[rule](**settings).fit(points[:, :2], points[:, 2].astype(int))
