"""OCALM's lexical score: how alike two phrases are, word by word."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist


def lexical_score(first: Sequence[str], second: Sequence[str], k: float) -> float:
    """The mean similarity of the best pairing of tokens, less a penalty for each break in their order."""
    if (len(first), first) > (len(second), second):  # Then equally good pairings cannot break the symmetry.
        first, second = second, first
    count = len(second)
    if len(first) == 1:
        return max(Indel.normalized_similarity(first[0], token) for token in second) / count
    similarities = cdist(first, second, scorer=Indel.normalized_similarity, dtype=np.float64)
    rows, partners = _assignment_solver()(_displacement(len(first), count) - similarities)
    breaks = sum(after != before + 1 for before, after in pairwise(partners.tolist()))
    return float(sum(similarities[rows, partners].tolist()) / count * (1 - k * breaks / count))


@cache
def _assignment_solver() -> Any:
    """A cached run assigns nothing, and should not wait for scipy to load."""
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment


@lru_cache(maxsize=256)
def _displacement(rows: int, columns: int) -> NDArray[np.float64]:
    """A cost too small to outweigh a similarity. Of equally good pairings, it picks one that is in order."""
    distances = np.subtract.outer(np.arange(rows), np.arange(columns)) / columns
    return 1e-9 * distances**2
