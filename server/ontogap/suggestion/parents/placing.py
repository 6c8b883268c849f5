"""Ranked parents for new labels: the ranker's guesses, weighed against the hints."""

import json
from collections.abc import Mapping, Sequence
from functools import cache

from ontogap.cache import digest
from ontogap.corpus.model import Corpus
from ontogap.matching.encoders import Encoder
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.hints import Broader, Hint, hints_for
from ontogap.suggestion.parents.ranker import Guess, Ranker, model_key
from ontogap_client.records.suggestions import Parent

_PARENTS = 5
_TRUST_IF_APART = 0.25
"""The share of its trust that a new head keeps when it would lie far from the label."""
_LEAST_HOME = 0.15
_SUREST = 0.99
_STATED_SHARE = 0.15
"""What a class gains on its descendants by being the one that the corpus names."""


@collector_paused()
def place_labels(
    labels: Sequence[str],
    ontology: Ontology,
    encoder: Encoder,
    run: Run,
    *,
    corpus: Corpus | None = None,
    under: str | None = None,
    among_themselves: bool = False,
) -> list[list[Parent]]:
    """For each label, up to five parents, best first.

    `under` is the IRI of the class in whose branch the parents must lie. With `among_themselves`, a label
    can also be the parent of another, though never in a cycle, and never as its only parent.
    """
    if not (labels and ontology.live):
        return [[] for _ in labels]
    guesses = _guesses(labels, ontology, encoder, under, run)
    hints = hints_for(labels, ontology, corpus, among_themselves, run)
    scales = _Scales(labels, guesses, ontology, under)
    return [scales.parents(label, found) for label, found in zip(labels, hints, strict=True)]


class _Scales:
    """Weighs one label's guesses against its hints."""

    def __init__(
        self, labels: Sequence[str], guesses: Mapping[str, list[Guess]], ontology: Ontology, under: str | None
    ) -> None:
        self._labels, self._guesses, self._ontology, self._under = labels, guesses, ontology, under
        self._lineage = cache(lambda iri: {iri, *ontology.ancestors(iri)})

    def parents(self, label: str, hints: Sequence[Hint]) -> list[Parent]:
        guesses = self._guesses[label]
        chances: dict[Broader, float] = {guess.iri: guess.probability for guess in guesses}
        reasons: dict[Broader, str] = {guess.iri: guess.reason for guess in guesses}
        for broader, trust, reason, by_wording in hints if guesses else ():
            if isinstance(broader, str) and self._under and self._under not in self._lineage(broader):
                continue
            if isinstance(broader, int) and by_wording:
                agreement = self._agreement(label, self._labels[broader])
                trust *= _TRUST_IF_APART + (1 - _TRUST_IF_APART) * agreement
            # "Cells such as fibroblasts" points to a branch, and the ranker may know a better class in it.
            inside = [g.iri for g in guesses if broader in self._lineage(g.iri)]
            weights: dict[Broader, float] = {iri: chances[iri] for iri in inside}
            weights[broader] = chances.setdefault(broader, 0) + _STATED_SHARE
            _shift(chances, weights, trust)
            reasons[broader] = reason
        best = sorted(chances, key=lambda broader: -chances[broader])[:_PARENTS]
        return [self._parent(broader, chances[broader], reasons[broader]) for broader in best]

    def _agreement(self, label: str, head: str) -> float:
        """How surely the label lies where its head would: "sour cream" does, but "ice cream" does not."""
        homes = [guess.iri for guess in self._guesses[head][:2] if guess.probability > _LEAST_HOME]
        guesses = self._guesses[label]
        inside = sum(g.probability for g in guesses if not self._lineage(g.iri).isdisjoint(homes))
        return inside / max(sum(g.probability for g in guesses), 1e-9) if homes else 1

    def _parent(self, broader: Broader, chance: float, reason: str) -> Parent:
        confidence = min(round(chance, 3), _SUREST)
        if isinstance(broader, int):
            return Parent(iri=None, label=self._labels[broader], confidence=confidence, reason=reason)
        label = self._ontology.live[broader].label
        return Parent(iri=broader, label=label, confidence=confidence, reason=reason)


def _shift(chances: dict[Broader, float], weights: dict[Broader, float], share: float) -> None:
    """Move a share of all the probability to these parents, in proportion to their weights."""
    total = sum(weights.values())
    for broader, chance in chances.items():
        chances[broader] = (1 - share) * chance + share * weights.get(broader, 0) / total


def _guesses(
    labels: Sequence[str], ontology: Ontology, encoder: Encoder, under: str | None, run: Run
) -> dict[str, list[Guess]]:
    """Each label is ranked once: a review asks for nearly the same ones after every decision."""
    model = model_key(ontology, encoder)
    scope = digest(model, under or "")
    # Threads only ever add to it, and add the same value for the same label.
    known: dict[str, list[Guess]] = run.cache.hold("parent guesses", scope, dict)
    missing = {digest(scope, label): label for label in labels if label not in known}
    for key, row in run.cache.read("parent guesses", list(missing)).items():
        known[missing.pop(key)] = [Guess(*guess) for guess in json.loads(row)]
    if texts := list(missing.values()):
        ranker = run.cache.hold("parent ranker", model, lambda: Ranker(ontology, encoder, run))
        known.update(zip(texts, ranker.guess(texts, encoder.encode(texts), under, run), strict=True))
        run.cache.write(
            "parent guesses", {key: json.dumps(known[text]).encode() for key, text in missing.items()}
        )
    return known
