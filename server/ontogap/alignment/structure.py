"""How far two entities stand in the same place, judged by the pairs that are already known."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ontogap.alignment.arrays import Sparse
from ontogap.alignment.candidates import Candidates
from ontogap.matching.learning import Numbers
from ontogap.ontology.model import Ontology

_LINKS_PER_STEP = 8192


def hierarchy_signals(candidates: Candidates, anchors: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
    """From 0 to 1: how alike the anchoring links above each link's two classes are, and those below."""
    first, second = candidates.first, candidates.second
    ours, theirs = candidates.ends[:, anchors]
    # An anchor with half of the ontology below it says little about any one class.
    sizes = np.maximum(np.diff(first.below.indptr)[ours], np.diff(second.below.indptr)[theirs])
    telling = 1 / np.log2(2 + sizes)
    steps = np.array_split(candidates.ends, len(anchors) // _LINKS_PER_STEP + 1, axis=1)

    def cosines(our_steps: Sparse, their_steps: Sparse) -> Numbers:
        left, right = _profiles(our_steps[:, ours], telling), _profiles(their_steps[:, theirs], telling)
        return np.concatenate([left[a].multiply(right[b]).sum(axis=1) for a, b in steps]).round(12)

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


def _profiles(steps: Sparse, telling: Numbers) -> Sparse:
    """Unit rows, in which a near and telling anchor weighs most."""
    weights = steps.astype(float)
    weights.data = telling[weights.indices] / weights.data
    weights.data /= np.sqrt(weights.power(2).sum(axis=1)).repeat(np.diff(weights.indptr))
    return weights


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
