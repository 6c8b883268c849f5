"""The default method: the names give the odds, and the hierarchy moves them as far as it has earned."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ontogap.alignment.candidates import Candidates
from ontogap.alignment.sides import Wording
from ontogap.alignment.structure import hierarchy_signals, signature_signals
from ontogap.alignment.verdicts import EVEN_ODDS, Verdicts, plateau
from ontogap.matching.learning import Numbers, fit_logistic, probability
from ontogap.matching.names import name_key

_EVEN_WORDING = 0.8
"""Names this alike are as likely to mean the same as not."""
_WORDING, _LEAD, _LONGEST_LEAD = 15.0, 10.0, 0.1
_HIERARCHY_BELIEF = np.array([-0.5, 1.5, 1.5])
_FIRMNESS = np.full(3, 2.0)
_SIGNATURE = 1.5
_RELATED_SHARE = 0.1
"""Below this share of sure pairs, the ontologies are about different things, and likeness is chance."""
_HABIT = 2.0
_FIRM_HABIT = 4
"""More uses of a modifier than this add nothing."""
_LOWEST_THRESHOLD = 0.25


def judge_classes(candidates: Candidates) -> Verdicts:
    odds = _odds_from_names(candidates)
    anchors = (odds > 0) & (candidates.lead(candidates.wording) > 0)
    signals = np.column_stack([np.ones(len(odds)), *hierarchy_signals(candidates, anchors)])
    # With the names hidden, how well does the hierarchy tell a sure pair from its closest rival?
    sure = candidates.sure
    taught = sure | _closest_rivals(candidates)
    weights = fit_logistic(signals[taught], sure[taught], _HIERARCHY_BELIEF, _FIRMNESS)
    smaller = min(len(candidates.first.iris), len(candidates.second.iris))
    relatedness = np.log(min(1.0, (sure.sum() + 0.5) / (_RELATED_SHARE * smaller + 0.5)))
    confidence = probability(odds + signals @ weights + _HABIT * _habits(candidates) + relatedness)
    threshold = EVEN_ODDS
    if relatedness == 0:  # Between unrelated ontologies, a plateau would only let in chance likenesses.
        leaders = confidence[candidates.lead(confidence) >= 0]
        threshold = min(max(plateau(leaders), _LOWEST_THRESHOLD), EVEN_ODDS)
    learned = {"above": weights[1], "below": weights[2], "offset": weights[0] + relatedness}
    return Verdicts(confidence, threshold, learned | {"threshold": threshold})


def judge_properties(candidates: Candidates, classes: Mapping[str, str]) -> Verdicts:
    """Properties have short, vague names, so they need domains and ranges that agree."""
    domains, ranges = signature_signals(candidates, classes)
    restated = replace(candidates, same_name=np.maximum(candidates.same_name, _restate_ends(candidates)))
    odds = _odds_from_names(restated) + _SIGNATURE * (domains + ranges - 1)
    return Verdicts(probability(odds), EVEN_ODDS, {})


def _odds_from_names(candidates: Candidates) -> Numbers:
    lead = np.minimum(candidates.lead(candidates.wording), _LONGEST_LEAD)
    return _WORDING * (candidates.wording - _EVEN_WORDING) + _LEAD * lead


def _habits(candidates: Candidates) -> Numbers:
    """The log of how many pairs differ by the same modifier: one ontology may habitually spell it out."""
    first, second = candidates.first, candidates.second
    modifiers: dict[int, tuple[bool, str]] = {}
    for row in np.flatnonzero(~candidates.touches_sure).tolist():
        a, b = candidates.links[row]
        if modifier := _modifier(first.wordings[a][0], second.wordings[b][0]):
            modifiers[row] = modifier
    leads = candidates.lead(candidates.wording) > 0
    counts = Counter(modifier for row, modifier in modifiers.items() if leads[row])
    uses = np.ones(len(leads))
    for row, modifier in modifiers.items():
        uses[row] = counts[modifier] + (not leads[row])
    return np.log(np.minimum(uses, _FIRM_HABIT))


def _modifier(one: Wording, other: Wording) -> tuple[bool, str] | None:
    """Which label has a word more, and that word. It may not be the head: a heart disease is no heart."""
    extra = one.words ^ other.words
    if len(extra) != 1 or name_key(one.text).split()[-1:] != name_key(other.text).split()[-1:]:
        return None
    return extra <= one.words, min(extra)


def _restate_ends(candidates: Candidates) -> NDArray[np.bool_]:
    """Whether each label adds only the other's domain or range: "grows crop", to a "grows" of crops."""
    first, second = candidates.first, candidates.second
    restating = np.zeros(len(candidates.links), bool)
    for row, (a, b) in enumerate(candidates.links):
        one, other = first.wordings[a][0].words, second.wordings[b][0].words
        implied = one <= other | second.end_words(b) and other <= one | first.end_words(a)
        restating[row] = implied and bool(one & other)
    return restating


def _closest_rivals(candidates: Candidates) -> NDArray[np.bool_]:
    """For each sure pair, the best other link of its first class."""
    firsts = candidates.ends[0]
    rivals = np.flatnonzero(np.isin(firsts, firsts[candidates.sure]) & ~candidates.sure)
    rivals = rivals[np.argsort(-candidates.wording[rivals], kind="stable")]
    closest = np.zeros(len(firsts), bool)
    closest[rivals[np.unique(firsts[rivals], return_index=True)[1]]] = True
    return closest
