"""What a method makes of the candidates, and where to draw the line."""

from typing import NamedTuple

import numpy as np

from ontogap.matching.learning import Numbers
from ontogap_client.records.alignment import Pair

EVEN_ODDS = 0.5
_THRESHOLDS = np.linspace(0, 1, 101)
_PLATEAU_WIDTH = 0.05


class Verdicts(NamedTuple):
    confidence: Numbers
    threshold: float
    weights: dict[str, float]


class Aligned(NamedTuple):
    pairs: list[Pair]
    removed: list[Pair]
    weights: dict[str, float]
    similar: list[Pair] | None


def plateau(scores: Numbers) -> float:
    """The threshold at which the count of pairs falls least.

    The curve is read between the scores' lowest and highest tenths, since it is flat beyond them anyway.
    """
    if not len(scores):
        return 1.0
    low, high = np.quantile(scores, [0.1, 0.9])
    starts = _THRESHOLDS[(low <= _THRESHOLDS) & (high >= _THRESHOLDS + _PLATEAU_WIDTH)]
    lost = [np.count_nonzero((scores >= start) & (scores < start + _PLATEAU_WIDTH)) for start in starts]
    return float(starts[np.argmin(lost)] if lost else low)
