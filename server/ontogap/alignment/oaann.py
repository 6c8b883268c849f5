"""OAANN: a weighted sum of three similarities, with weights from the delta rule."""

from collections import defaultdict

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ontogap.alignment.arrays import Positions
from ontogap.alignment.candidates import Candidates
from ontogap.alignment.sides import Side
from ontogap.alignment.verdicts import Verdicts, plateau
from ontogap.matching.learning import Numbers
from ontogap.matching.name_words import in_steps
from ontogap.matching.names import name_key
from ontogap.run import Run

_RATE, _ROUNDS = 0.1, 700
_MATCHING_NAME = 0.75


def judge(candidates: Candidates, has_examples: bool, run: Run) -> Verdicts:
    signals = _similarities(candidates, run)
    examples = np.flatnonzero(candidates.confirmed if has_examples else candidates.sure)
    weights = delta_rule(signals, candidates, examples)
    scores = signals @ weights
    learned = dict(zip(("name", "properties", "ancestors"), weights.tolist(), strict=True))
    threshold = plateau(scores[candidates.lead(scores) >= 0])
    return Verdicts(scores, threshold, learned | {"threshold": threshold})


def delta_rule(signals: Numbers, candidates: Candidates, examples: Positions) -> Numbers:
    """Push each example toward the greatest score of its row, and of its column. The weights sum to 1."""
    weights = np.full(3, 1 / 3)
    for _ in range(_ROUNDS if len(examples) else 0):
        scores, errors = signals @ weights, np.zeros(len(examples))
        for end in candidates.ends:
            greatest = np.zeros(end.max() + 1)
            np.maximum.at(greatest, end, scores)
            errors += greatest[end[examples]] - scores[examples]
        weights = weights + _RATE * errors @ signals[examples] / len(examples) ** 0.5
        weights /= weights.sum()
    return weights


def _similarities(candidates: Candidates, run: Run) -> Numbers:
    ours, theirs = _aspects(candidates.first), _aspects(candidates.second)
    signals = np.zeros((len(candidates.links), 3))
    for row, (a, b) in enumerate(in_steps(candidates.links, "Comparing classes", run)):
        (name, properties, ancestors), (other_name, other_properties, other_ancestors) = ours[a], theirs[b]
        signals[row] = (
            Levenshtein.normalized_similarity(name, other_name),
            _matched_share(_table(properties, other_properties)),
            _table(ancestors, other_ancestors).max(initial=0),
        )
    return signals


def _aspects(side: Side) -> list[tuple[str, list[str], list[str]]]:
    """Each class's name, the names of its own and inherited properties, and those of its ancestors."""
    ontology, own = side.ontology, defaultdict[str, set[str]](set)
    for link in ontology.properties.values():
        for iri in link.domains:
            own[iri].update(name_key(name.text) for name in link.names[:1])
    for iri, entry in ontology.live.items():
        used = (ontology.properties.get(relation.property) for relation in entry.relations)
        own[iri].update(name_key(link.names[0].text) for link in used if link and link.names)
    aspects = []
    for iri in side.iris:
        name, *ancestors = (name_key(ontology.live[c].label) for c in (iri, *ontology.ancestors(iri)))
        properties = own[iri].union(*(own[ancestor] for ancestor in ontology.ancestors(iri)))
        aspects.append((name, sorted(properties), ancestors))
    return aspects


def _table(ours: list[str], theirs: list[str]) -> Numbers:
    return np.asarray(cdist(ours, theirs, scorer=Levenshtein.normalized_similarity), np.float64)


def _matched_share(table: Numbers) -> float:
    """Greedily matched pairs, over the length of the shorter list."""
    matched = 0
    while table.size and table.max() >= _MATCHING_NAME:
        row, column = np.unravel_index(table.argmax(), table.shape)
        table[row], table[:, column] = 0, 0
        matched += 1
    return matched / max(min(table.shape), 1)
