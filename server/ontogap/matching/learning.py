"""Logistic regression that starts from a belief, for when there may be few examples or none."""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]

_STEPS = 50


def probability(log_odds: Numbers) -> Numbers:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def fit_logistic(
    signals: Numbers,
    right: NDArray[np.bool_],
    belief: Numbers,
    firmness: Numbers,
    offset: Numbers | float = 0.0,
) -> Numbers:
    """The likeliest weights, under a normal prior with means `belief` and precisions `firmness`."""

    def cost(weights: Numbers) -> float:
        log_odds = signals @ weights + offset
        return float(
            np.sum(np.logaddexp(0, log_odds) - right * log_odds) + firmness @ (weights - belief) ** 2 / 2
        )

    weights = belief
    for _ in range(_STEPS):  # Newton's method, with steps halved until they help.
        chance = probability(signals @ weights + offset)
        slope = (chance - right) @ signals + firmness * (weights - belief)
        step = np.linalg.solve((signals.T * chance * (1 - chance)) @ signals + np.diag(firmness), slope)
        before = cost(weights)
        while np.abs(step).max() > 1e-7 and cost(weights - step) > before:
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-6:
            break
    return weights
