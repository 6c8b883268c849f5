"""The likeliest parents for a label, judged from the ontology alone."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontogap.annotation.finder import finder_for
from ontogap.cache import code_digest, digest
from ontogap.matching.encoders import Encoder
from ontogap.matching.table import Vectors
from ontogap.matching.vectors import name_vectors
from ontogap.matching.word_rows import Flags
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.arrays import steps
from ontogap.suggestion.parents.features import blocks, shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy, stated_edges
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.meanings import Meanings
from ontogap.suggestion.parents.network import Network
from ontogap.suggestion.parents.reasons import Reasons
from ontogap.suggestion.parents.training import train
from ontogap.suggestion.parents.wording import Wording

_STAGE = "Studying the ontology"
_KEPT = 12
"""More than are shown, because a hint can lift a runner-up."""
_CATCH_ALL_SHARE = 0.6
_TRUST_IN_HEAD = 0.7
_LESSONS_TO_HALVE_IT = 10
_MAX_LESSONS = 1000


class Guess(NamedTuple):
    iri: str
    probability: float
    reason: str


class _Model(NamedTuple):
    """All that is learned from an ontology. It is only arrays, and loads far quicker than it is made."""

    wording: Wording
    hierarchy: Hierarchy
    network: Network | None
    """None if there are no edges to learn from."""
    trust_in_heads: float


def model_key(ontology: Ontology, encoder: Encoder) -> str:
    code = code_digest("suggestion/parents", "annotation", "matching", "corpus")
    return digest(ontology.digest, encoder.key, code)


class Ranker:
    def __init__(self, ontology: Ontology, encoder: Encoder, run: Run) -> None:
        self._ontology, self._iris = ontology, list(ontology.live)
        self._texts = [c.label for c in ontology.live.values()]
        self._finder = finder_for(ontology, run)
        self._meanings = Meanings(ontology, name_vectors(ontology, encoder, run))
        self._model = run.cache.remember(
            "parent model", model_key(ontology, encoder), lambda: self._learn(run)
        )

    def _learn(self, run: Run) -> _Model:
        run.progress(_STAGE, 0, 1)
        wording = Wording(self._ontology, self._finder.lexicon.index, run)
        stated = stated_edges(self._ontology)
        run.progress(_STAGE, 1, 1)
        network = train(stated, wording, self._meanings, self._texts, run)
        hierarchy = Hierarchy(stated, wording, self._meanings, hidden=np.arange(0))
        trust = _TRUST_IN_HEAD / (1 + _lessons_on_heads(wording, hierarchy) / _LESSONS_TO_HALVE_IT)
        return _Model(wording, hierarchy, network, trust)

    def guess(self, texts: Sequence[str], vectors: Vectors, under: str | None, run: Run) -> list[list[Guess]]:
        """The likeliest parents of each label, best first."""
        outside = np.full(len(self._iris), bool(under))
        if under:
            outside[self._branch(under)] = False
        guesses: list[list[Guess]] = []
        for block, meaning in blocks(vectors, self._meanings):
            run.progress("Placing", block.start, len(texts))
            guesses += self._best(texts[block], meaning, outside)
        run.progress("Placing", len(texts), len(texts))
        return guesses

    def _branch(self, top: str) -> list[int]:
        return [bisect_left(self._iris, iri) for iri in (top, *self._ontology.descendants(top))]

    def _barred(self, texts: Sequence[str], labels: Labels, outside: Flags) -> Flags:
        """A label that names a class goes neither under it nor under its descendants."""
        barred = np.repeat(outside[:, None], len(texts), axis=1)
        bearer, namesake = self._model.wording.named(labels.whole(np.arange(len(texts))))
        for label, text in enumerate(texts):
            namesakes = [self._iris[row] for row in namesake[bearer == label]]
            for iri in {*namesakes, *self._finder.recognise(text)}:
                barred[self._branch(iri), label] = True
        return barred

    def _best(self, texts: Sequence[str], meaning: Vectors, outside: Flags) -> Iterator[list[Guess]]:
        wording, hierarchy, network, trust_in_heads = self._model
        labels = Labels.of(texts)
        barred = self._barred(texts, labels, outside)
        lists = shortlists(labels, meaning, barred, wording, hierarchy, self._texts)
        network = network or Network.fit(lists.names, [])
        reasons = Reasons(lists, hierarchy, self._texts)
        # However alike they are, "sour cream" is no parent for "cream".
        is_broader = ~wording.labels.end_in(lists.classes, labels.whole(lists.labels))
        for label, pairs in enumerate(lists.by_label()):
            features = lists.features[pairs]
            probabilities = network.probabilities(features)
            is_head = features[:, lists.names.index("longest head")]
            if count := is_head.sum():
                probabilities += trust_in_heads * (is_head / count - probabilities)
            order = np.argsort(-probabilities, kind="stable")[:_KEPT]
            if is_broader[pairs][order].any():
                order = order[is_broader[pairs][order]]
            ranked = zip(lists.classes[pairs][order].tolist(), probabilities[order].tolist(), strict=True)
            yield [Guess(self._iris[row], chance, reasons.of(label, row)) for row, chance in ranked]


def _lessons_on_heads(wording: Wording, hierarchy: Hierarchy) -> int:
    """How many classes show whether a label goes under its head. Where few do, it is taken that it does.

    A flat list shows nothing: it has only not been sorted yet.
    """
    is_family = np.diff(hierarchy.down.indptr) < _CATCH_ALL_SHARE * len(wording.labels)
    rows, lessons = np.flatnonzero(hierarchy.up @ is_family), 0
    for step in steps(len(rows), 10 * _MAX_LESSONS):
        row, start, end = wording.labels.heads(rows[step])
        named, _ = wording.named(wording.labels.spans(row, start, end))
        lessons += len(np.unique(row[named]))
        if lessons >= _MAX_LESSONS:
            return _MAX_LESSONS
    return lessons
