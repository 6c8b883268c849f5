"""What the author's decisions say about the candidates that are like the decided ones."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from ontogap.matching.learning import Numbers, probability
from ontogap.matching.table import Vectors, unit
from ontogap.suggestion.ranking import Ranking

_TYPICAL_ROWS = 300
_REACH = 0.5
"""How far one verdict can move a like row. More would let a few decisions overturn the ranking."""


def rerank(ranking: Ranking, vectors: Vectors, verdicts: Mapping[int, bool]) -> Numbers:
    """The log odds, corrected by how surprising each verdict was, as in Gaussian-process classification."""
    rows = sorted(verdicts)
    likeness = _REACH * _likeness(ranking, vectors, rows)
    expected = probability(ranking.log_odds[rows])
    surprise = np.array([verdicts[row] for row in rows]) - expected
    certainty = np.maximum(expected * (1 - expected), 0.1)
    pull = np.linalg.solve(np.eye(len(rows)) + certainty[:, None] * likeness[rows], surprise)
    return ranking.log_odds + likeness @ pull


def _likeness(ranking: Ranking, vectors: Vectors, rows: list[int]) -> Numbers:
    """Of each candidate to each of `rows`: in meaning, in signals and in modifiers."""
    # What all good candidates share cannot tell the accepted from the rejected.
    typical = np.argsort(np.where(ranking.candidates.taken, np.inf, -ranking.log_odds), kind="stable")[
        :_TYPICAL_ROWS
    ]
    meaning = unit(vectors - vectors[typical].mean(axis=0))
    usual = ranking.signals[typical]
    signals = np.clip((ranking.signals - usual.mean(axis=0)) / (usual.std(axis=0) + 1e-6), -3, 3)
    likeness: Numbers = 0.25 + (meaning @ meaning[rows].T + signals @ signals[rows].T / signals.shape[1]) / 2
    modified = defaultdict(list)
    for row, key in enumerate(ranking.candidates.keys):
        for word in set(key.split()[:-1]) - {"of", "the"}:
            modified[word].append(row)
    for column, row in enumerate(rows):
        for word in dict.fromkeys(ranking.candidates.keys[row].split()[:-1]):
            likeness[modified[word], column] += 0.7
    return likeness
