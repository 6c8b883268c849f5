"""How far two entities stand in the same place, judged by the pairs that are already known."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ontogap.alignment.candidates import Candidates, Link
from ontogap.matching.learning import Numbers
from ontogap.ontology.model import Ontology

Profile = dict[int, float]


def hierarchy_signals(candidates: Candidates, anchors: Sequence[Link]) -> tuple[Numbers, Numbers]:
    """From 0 to 1: how alike the anchors above each link's two classes are, and those below."""
    first, second = candidates.first, candidates.second
    # An anchor with half of the ontology below it says little about any one class.
    telling = [1 / math.log2(2 + max(len(first.below[a]), len(second.below[b]))) for a, b in anchors]
    ours = {a: number for number, (a, _) in enumerate(anchors)}
    theirs = {b: number for number, (_, b) in enumerate(anchors)}

    def cosines(our_steps: list[dict[int, int]], their_steps: list[dict[int, int]]) -> Numbers:
        left = [_profile(steps, ours, telling) for steps in our_steps]
        right = [_profile(steps, theirs, telling) for steps in their_steps]
        return np.array([_dot(left[a], right[b]) for a, b in candidates.links])

    return cosines(first.above, second.above), cosines(first.below, second.below)


def signature_signals(candidates: Candidates, classes: Mapping[str, str]) -> tuple[Numbers, Numbers]:
    """From -1 to 1: how well the domains of each link's two properties agree, and their ranges."""
    first, second = candidates.first.ontology, candidates.second.ontology
    signals = np.zeros((2, len(candidates.links)))
    for row, (a, b) in enumerate(candidates.links):
        ours, theirs = (
            first.properties[candidates.first.iris[a]],
            second.properties[candidates.second.iris[b]],
        )
        signals[0, row] = _agreement(first, ours.domains, second, theirs.domains, classes)
        signals[1, row] = _agreement(first, ours.ranges, second, theirs.ranges, classes)
    return signals[0], signals[1]


def _profile(steps: dict[int, int], anchors: dict[int, int], telling: list[float]) -> Profile:
    weights = {anchors[e]: telling[anchors[e]] / step for e, step in steps.items() if e in anchors}
    length = math.hypot(*weights.values())
    return {anchor: weight / length for anchor, weight in weights.items()}


def _dot(one: Profile, other: Profile) -> float:
    return sum([one[anchor] * other[anchor] for anchor in one.keys() & other.keys()])


def _agreement(
    first: Ontology, ours: Sequence[str], second: Ontology, theirs: Sequence[str], classes: Mapping[str, str]
) -> float:
    """1 for the same class, 0 where one lies below the other or nothing is stated, and otherwise -1."""
    ours, theirs = [iri for iri in ours if iri in first.live], [iri for iri in theirs if iri in second.live]
    if not (ours and theirs):
        return 0.0
    partners = {classes.get(iri) for iri in ours}
    if shared := partners.intersection(theirs):
        return len(shared) / max(len(ours), len(theirs))
    our_ancestors = {classes.get(up) for iri in ours for up in first.ancestors(iri)}
    their_ancestors = {up for iri in theirs for up in second.ancestors(iri)}
    return 0.0 if our_ancestors.intersection(theirs) or partners & their_ancestors else -1.0
