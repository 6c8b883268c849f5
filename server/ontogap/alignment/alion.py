"""A-LIOn: lexical seeds, graph embeddings, and rounds that learn from the reasoner's objections."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from ontogap.alignment.candidates import Candidates
from ontogap.alignment.hermit import Reasoner
from ontogap.alignment.repair import Merger
from ontogap.alignment.selection import Selection, select
from ontogap.alignment.transr import Embedding
from ontogap.alignment.verdicts import Verdicts
from ontogap.matching.learning import Numbers
from ontogap.matching.names import name_key
from ontogap.ontology.model import reachable
from ontogap.ontology.vocabulary import OWL
from ontogap.run import Run
from ontogap.writing.reasoning import InconsistentError
from ontogap_client.records.alignment import Pair

_SEED_THRESHOLDS = (1.0, 0.95, 0.9, 0.85)
_ENOUGH_SEEDS = 0.4
"""A share of the smaller ontology's classes."""
_FIRST_EPOCHS, _LATER_EPOCHS = 100, 10
_LEAST_COSINE = 0.8
_SEED_CONFIDENCE = 0.9
_OBJECTION = "HermiT finds a class unsatisfiable"


def align(candidates: Candidates, reasoner: Reasoner, run: Run) -> tuple[Verdicts, Selection]:
    """Rounds go on until HermiT finds no unsatisfiable class. Each bars at least one more pair."""
    first, second = candidates.first, candidates.second
    likeness, is_seed = _seeds(candidates)
    embedding, barred = Embedding(first, second), dict[tuple[str, str], Pair]()
    while True:
        negatives = [(first.position[a], second.position[b]) for a, b in barred]
        seeds = [link for link in candidates.among(is_seed) if link not in negatives]
        embedding.train(seeds, negatives, _LATER_EPOCHS if barred else _FIRST_EPOCHS, run)
        cosines = embedding.cosines(candidates.ends).astype(np.float64)
        predicted = np.where(candidates.lead(cosines) > 0, _SEED_CONFIDENCE * cosines, 0.0)
        confidence = np.where(is_seed, _SEED_CONFIDENCE + (1 - _SEED_CONFIDENCE) * likeness, predicted)
        verdicts = Verdicts(confidence, _SEED_CONFIDENCE * _LEAST_COSINE, {})
        merger = Merger(first.ontology, second.ontology).with_properties()
        pairs, removed = select(candidates, verdicts, merger, barred)
        culprits = removed or _culprits(pairs, candidates, reasoner)
        if not culprits:
            break
        barred |= {(pair.first, pair.second): pair for pair in culprits}
    seeded = {(first.iris[a], second.iris[b]) for a, b in seeds}
    pairs = [p if (p.first, p.second) in seeded else replace(p, reason="close in the graphs") for p in pairs]
    return verdicts, Selection(pairs, list(barred.values()))


def _seeds(candidates: Candidates) -> tuple[Numbers, NDArray[np.bool_]]:
    """Fuzzy matches of labels, under a threshold that is lowered until there are enough."""
    first, second = candidates.first, candidates.second
    labels = ((name_key(first.label(a)), name_key(second.label(b))) for a, b in candidates.links)
    likeness = np.maximum([Indel.normalized_similarity(*pair) for pair in labels], candidates.confirmed)
    is_best = candidates.lead(likeness) > 0
    for threshold in _SEED_THRESHOLDS:
        is_seed = candidates.confirmed | (is_best & (likeness >= threshold))
        if is_seed.sum() >= _ENOUGH_SEEDS * min(len(first.iris), len(second.iris)):
            break
    return likeness, is_seed


def coherent_properties(classes: list[Pair], properties: Selection, reasoner: Reasoner) -> Selection:
    """The pairs of properties that HermiT lets stand beside those of classes, tried surest first."""
    if not (properties.pairs and _unsatisfiable(classes + properties.pairs, reasoner)):
        return properties
    kept, removed = list[Pair](), list(properties.removed)
    for pair in properties.pairs:
        if _unsatisfiable([*classes, *kept, pair], reasoner):
            removed.append(replace(pair, reason=_OBJECTION))
        else:
            kept.append(pair)
    return Selection(kept, removed)


def _culprits(pairs: list[Pair], candidates: Candidates, reasoner: Reasoner) -> list[Pair]:
    """HermiT explains nothing, so an unsatisfiable class blames the least sure pair among its ancestors."""
    unsatisfiable = _unsatisfiable(pairs, reasoner)
    ontologies = candidates.first.ontology, candidates.second.ontology
    partners = {a: [b] for p in pairs for a, b in ((p.first, p.second), (p.second, p.first))}

    def above(iri: str) -> list[str]:
        return [up for o in ontologies if iri in o.live for up in o.parents(iri)] + partners.get(iri, [])

    culprits: list[Pair] = []
    for iri in sorted(unsatisfiable):
        line = {iri, *reachable(iri, above)}
        if not any(pair.first in line for pair in culprits):
            culprits += [pair for pair in pairs if pair.first in line][-1:]
    # Where the cause lies off every line of ancestors, any pair may be it.
    return [replace(pair, reason=_OBJECTION) for pair in culprits or (pairs[-1:] if unsatisfiable else [])]


def _unsatisfiable(pairs: list[Pair], reasoner: Reasoner) -> set[str]:
    try:
        return reasoner.unsatisfiable(pairs)
    except InconsistentError:
        return {f"{OWL}Thing"}
