"""The default method: the names give the odds, and the hierarchy moves them as far as it has earned."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.alignment.candidates import Candidates
from ontogap.alignment.structure import hierarchy_signals, signature_signals
from ontogap.matching.learning import Numbers, fit_logistic, probability

_EVEN_WORDING = 0.8
"""Names this alike are as likely to mean the same as not."""
_WORDING, _LEAD, _LONGEST_LEAD = 15.0, 10.0, 0.1
_HIERARCHY_BELIEF = np.array([-0.5, 1.5, 1.5])
_FIRMNESS = np.full(3, 2.0)
_SIGNATURE = 1.5
_RELATED_SHARE = 0.1
"""Below this share of sure pairs, the ontologies are about different things, and likeness is chance."""


class Verdicts(NamedTuple):
    """What a method makes of the candidates."""

    confidence: Numbers
    threshold: float
    weights: dict[str, float]


def judge_classes(candidates: Candidates) -> Verdicts:
    odds = _odds_from_names(candidates)
    anchors = candidates.among((odds > 0) & (candidates.lead(candidates.wording) > 0))
    signals = np.column_stack([np.ones(len(odds)), *hierarchy_signals(candidates, anchors)])
    # With the names hidden, how well does the hierarchy tell a sure pair from its closest rival?
    sure = candidates.sure
    taught = sure | _closest_rivals(candidates)
    weights = fit_logistic(signals[taught], sure[taught], _HIERARCHY_BELIEF, _FIRMNESS)
    smaller = min(len(candidates.first.iris), len(candidates.second.iris))
    relatedness = np.log(min(1.0, (sure.sum() + 0.5) / (_RELATED_SHARE * smaller + 0.5)))
    learned = {"above": weights[1], "below": weights[2], "offset": weights[0] + relatedness}
    return Verdicts(probability(odds + signals @ weights + relatedness), 0.5, learned)


def judge_properties(candidates: Candidates, classes: Mapping[str, str]) -> Verdicts:
    """Properties have short, vague names, so they need domains and ranges that agree."""
    domains, ranges = signature_signals(candidates, classes)
    odds = _odds_from_names(candidates) + _SIGNATURE * (domains + ranges - 1)
    return Verdicts(probability(odds), 0.5, {})


def _odds_from_names(candidates: Candidates) -> Numbers:
    lead = np.minimum(candidates.lead(candidates.wording), _LONGEST_LEAD)
    return _WORDING * (candidates.wording - _EVEN_WORDING) + _LEAD * lead


def _closest_rivals(candidates: Candidates) -> NDArray[np.bool_]:
    """For each sure pair, the best other link of its first class."""
    firsts = candidates.ends[0]
    rivals = np.flatnonzero(np.isin(firsts, firsts[candidates.sure]) & ~candidates.sure)
    rivals = rivals[np.argsort(-candidates.wording[rivals], kind="stable")]
    closest = np.zeros(len(firsts), bool)
    closest[rivals[np.unique(firsts[rivals], return_index=True)[1]]] = True
    return closest
