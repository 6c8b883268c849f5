"""Least squares with the OSCAR penalty, which zeroes useless weights and ties correlated ones."""

import numpy as np
from scipy.optimize import isotonic_regression

from ontogap.matching.learning import Numbers

_MOST_STEPS = 100_000


def solve(features: Numbers, targets: Numbers, l1: float, l2: float, epsilon: float = 1e-6) -> Numbers:
    """The w that minimises ½‖Vw − y‖² + l1·‖w‖₁ + l2·Σ max(|wᵢ|, |wⱼ|), to a duality gap under `epsilon`."""
    size = features.shape[1]
    # The two penalties add up to one weighted sum of the magnitudes, largest first.
    penalties = l1 + l2 * np.arange(size - 1, -1, -1.0)
    gram, moments, energy = features.T @ features, features.T @ targets, float(targets @ targets)
    step = 1 / max(float(np.linalg.norm(gram, 2)), 1e-12)
    weights = ahead = np.zeros(size)
    for count in range(_MOST_STEPS):  # Accelerated proximal gradient descent.
        if _duality_gap(weights, gram, moments, energy, penalties) < epsilon:
            break
        moved = _shrink(ahead - step * (gram @ ahead - moments), step * penalties)
        weights, ahead = moved, moved + count / (count + 3) * (moved - weights)
    return weights


def _shrink(values: Numbers, penalties: Numbers) -> Numbers:
    order = np.argsort(-np.abs(values))
    shrunk = np.empty_like(values)
    shrunk[order] = isotonic_regression(np.abs(values[order]) - penalties, increasing=False).x.clip(0)
    return np.sign(values) * shrunk


def _duality_gap(
    weights: Numbers, gram: Numbers, moments: Numbers, energy: float, penalties: Numbers
) -> float:
    """The dual point is the residual, scaled down until it is feasible."""
    along_targets = energy - moments @ weights
    squared = along_targets - moments @ weights + weights @ gram @ weights
    correlations = np.sort(np.abs(moments - gram @ weights))[::-1]
    scale = 1 / max(1.0, (correlations.cumsum() / penalties.cumsum()).max())
    primal = squared / 2 + np.sort(np.abs(weights))[::-1] @ penalties
    return float(primal - (scale * along_targets - scale**2 * squared / 2))
