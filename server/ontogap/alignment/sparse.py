"""Sparse-vector similarity: each class becomes one number, f(v) = v·w, and similar classes get close ones.

One number cannot tell thousands of classes apart, so the same solver then weighs it among the pair signals.
"""

import numpy as np

from ontogap.alignment import oscar
from ontogap.alignment.candidates import Candidates
from ontogap.alignment.sides import Side
from ontogap.alignment.structure import hierarchy_signals
from ontogap.alignment.verdicts import Verdicts
from ontogap.matching.learning import Numbers

_L1, _L2 = 1e-3, 1e-4
_SIGNALS = ("closeness", "words", "meaning", "lead", "above", "below")


def judge(candidates: Candidates) -> Verdicts:
    seeds, taught = candidates.sure, candidates.touches_sure
    if seeds[taught].all():  # There is nothing to tell the seeds from.
        return Verdicts(seeds.astype(np.float64), 0.5, {})
    signals = np.column_stack(
        [
            _closeness(candidates),
            candidates.words,
            candidates.meaning,
            candidates.lead(candidates.wording),
            *hierarchy_signals(candidates, seeds),
        ]
    )
    weights = _fit(signals[taught], seeds[taught].astype(np.float64))
    scores = (signals - signals[taught].mean(axis=0)) @ weights + seeds[taught].mean()
    return Verdicts(scores.clip(0, 1), 0.5, dict(zip(_SIGNALS, weights.tolist(), strict=True)))


def _closeness(candidates: Candidates) -> Numbers:
    """From |f(a) − f(b)|. Both classes of a seed are given one y: their place on the seeds' main axis."""
    ours, theirs = _features(candidates.first)[candidates.ends[0]], _features(candidates.second)
    theirs, seeds = theirs[candidates.ends[1]], candidates.sure
    middles = (ours[seeds] + theirs[seeds]) / 2
    places = np.linalg.svd(middles - middles.mean(axis=0), full_matrices=False)[0][:, 0] * len(middles) ** 0.5
    weights = _fit(np.concatenate([ours[seeds], theirs[seeds]]), np.tile(places, 2))
    closeness: Numbers = np.exp(-np.abs((ours - theirs) @ weights))
    return closeness


def _features(side: Side) -> Numbers:
    """The label's length and letters, and the class's place in the hierarchy."""
    rows, descendants = [], np.diff(side.below.indptr)
    for entity, iri in enumerate(side.iris):
        label, ontology = side.label(entity).lower(), side.ontology
        sizes = (label, side.wordings[entity][0].words, ontology.ancestors(iri), ontology.children(iri))
        rows.append([*map(len, sizes), descendants[entity], *map(label.count, "abcdefghijklmnopqrstuvwxyz")])
    return np.log1p(rows)


def _fit(features: Numbers, targets: Numbers) -> Numbers:
    """Centred, and scaled so that the penalties mean the same for any number of rows."""
    scale = len(targets) ** -0.5
    return oscar.solve(
        (features - features.mean(axis=0)) * scale, (targets - targets.mean()) * scale, _L1, _L2
    )
