"""Rule out, in O(n), points through which the edge of no best half-plane can pass.

Cut the circle of normals into wedges, and the heights along a normal into levels. As the normal
crosses a wedge, a point's height stays between its heights at the two ends. So putting the points
of positive gain at their highest, and the others at their lowest, overstates the gain of every
half-plane in the wedge. Where even that falls short of a gain already reached, we need not look;
the other wedges are cut again.
"""

import numpy as np

CUTS = (12, 3, 3, 3)  # the pieces into which each round cuts a wedge
MOST_WEDGES, LEVELS = 128, 1024
MARGIN = 1e-2  # of a level: far more than the rounding error of a height


def may_be_on_best_edge(points: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """Mark the columns of `points` that survive; those on the edge of a best half-plane all do."""
    square, signs = _in_square(points), np.where(gains > 0, 1, -1).astype(np.float32)
    angles, width, reached = np.zeros(1), 2 * np.pi, 0
    for pieces in CUTS:
        if pieces * len(angles) > MOST_WEDGES:
            break
        width /= pieces
        angles = (angles[:, None] + width * (np.arange(pieces) - (pieces - 1) / 2)).ravel()
        heights, play = _heights(square, angles, width)
        # An edge may lie anywhere in its level, so a point is surely inside only from the next one.
        bounds = _gains_from_each_level(heights + signs * play - (signs < 0), gains)
        best_bounds = bounds.max(axis=1)
        leaders = np.argsort(best_bounds)[-4:]
        sure_gains = _gains_from_each_level(heights[leaders] - signs * MARGIN, gains)
        reached = max(reached, sure_gains.max())
        kept = best_bounds >= reached
        angles = angles[kept]

    lowest, highest = ((heights[kept] + side * play[kept]).astype(np.intp) for side in (-1, 1))
    hopeful_so_far, rows = (bounds[kept] >= reached).cumsum(axis=1), np.arange(len(angles))[:, None]
    return (hopeful_so_far[rows, highest] > hopeful_so_far[rows, lowest - 1]).any(axis=0)


def _in_square(points: np.ndarray) -> np.ndarray:
    """Move and stretch the points into [−1, 1]², which takes half-planes to half-planes."""
    middle = points.min(axis=1) / 2 + points.max(axis=1) / 2
    centred = points - middle[:, None]
    reach = abs(centred).max(axis=1, keepdims=True)
    return (centred / np.where(reach > 0, reach, 1)).astype(np.float32)


def _heights(square: np.ndarray, angles: np.ndarray, width: float) -> tuple[np.ndarray, np.ndarray]:
    """Each point's height along each wedge's middle normal, and its play to either side.

    With its play, a height stays well inside (1, LEVELS).
    """
    normals = LEVELS / 3 * np.column_stack([np.cos(angles), np.sin(angles)])
    to_the_ends = np.tan(width / 2) * normals[:, ::-1] * [-1, 1]
    heights, swings = (each.astype(np.float32) @ square for each in (normals, to_the_ends))
    return heights + LEVELS / 2, abs(swings) + MARGIN


def _gains_from_each_level(heights: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """From the heights (wedges, n), total the gains from each level up: (wedges, levels)."""
    weights = gains.astype(float)
    totals = [np.bincount(levels, weights, LEVELS) for levels in heights.astype(np.intp)]
    return np.array(totals, dtype=np.int32)[:, ::-1].cumsum(axis=1, dtype=np.int32)[:, ::-1]
