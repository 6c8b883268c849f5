"""The likeliest parents for a label, judged from the ontology alone."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontogap.annotation.finder import finder_for
from ontogap.cache import code_digest, digest
from ontogap.matching.encoders import Encoder, Vectors
from ontogap.matching.vectors import name_vectors
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap.suggestion.parents.features import blocks, shortlists
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.reasons import reason_for
from ontogap.suggestion.parents.training import train
from ontogap.suggestion.parents.wording import STAGE, Labels, Wording, Words, heads

_KEPT = 12
"""More than are shown, because a hint can lift a runner-up."""
_CATCH_ALL_SHARE = 0.6
_TRUST_IN_HEAD = 0.7
_LESSONS_TO_HALVE_IT = 10


class Guess(NamedTuple):
    iri: str
    probability: float
    reason: str


def model_key(ontology: Ontology, encoder: Encoder) -> str:
    code = code_digest("suggestion/parents", "annotation", "matching/names.py", "corpus")
    return digest(ontology.digest, encoder.key, code)


class Ranker:
    def __init__(self, ontology: Ontology, encoder: Encoder, run: Run) -> None:
        self._ontology, self._iris = ontology, list(ontology.live)
        self._finder = finder_for(ontology, run)
        wording = Wording(ontology, self._finder.lexicon.index, name_vectors(ontology, encoder, run), run)
        parents = [[wording.rows[parent] for parent in ontology.parents(iri)] for iri in self._iris]
        run.progress(STAGE, 1, 1)
        hierarchy = Hierarchy(wording, parents)
        self._wording, self._hierarchy = wording, hierarchy
        self._trust_in_heads = _TRUST_IN_HEAD / (1 + self._lessons_on_heads() / _LESSONS_TO_HALVE_IT)
        key = model_key(ontology, encoder)
        self._network = run.cache.remember("parent network", key, lambda: train(wording, hierarchy, run))

    def guess(self, texts: Sequence[str], vectors: Vectors, under: str | None, run: Run) -> list[list[Guess]]:
        """The likeliest parents of each label, best first."""
        labels, outside = Labels.of(texts, vectors), np.zeros(len(self._iris), bool)
        if under:
            outside[:] = True
            outside[self._branch(under)] = False
        guesses: list[list[Guess]] = []
        steps = blocks(len(texts), self._wording)
        for block in run.track(steps, "Placing", len(steps)):
            barred = np.tile(outside, (len(block), 1))
            for position, label in enumerate(block):
                namesakes = [self._iris[row] for row in self._wording.named.get(labels.words[label], ())]
                for iri in {*namesakes, *self._finder.recognise(texts[label])}:
                    barred[position, self._branch(iri)] = True
            guesses += self._best(labels.select(block), barred)
        return guesses

    def _lessons_on_heads(self) -> int:
        """How many classes show whether a label goes under its head. Where few do, it is taken that it does.

        A flat list shows nothing: it has only not been sorted yet.
        """
        labels, named = self._wording.labels, self._wording.named
        is_family = np.diff(self._hierarchy.down.indptr) < _CATCH_ALL_SHARE * len(self._iris)
        rows = np.flatnonzero(self._hierarchy.up @ is_family)
        lessons = (
            row for row in rows if any(head in named for head in heads(labels.words[row], labels.cores[row]))
        )
        return len(list(islice(lessons, 100 * _LESSONS_TO_HALVE_IT)))

    def _branch(self, top: str) -> list[int]:
        return [self._wording.rows[iri] for iri in (top, *self._ontology.descendants(top))]

    def _best(self, labels: Labels, barred: NDArray[np.bool_]) -> Iterator[list[Guess]]:
        lists = shortlists(labels, self._wording, self._hierarchy, barred)
        probabilities = self._network.probabilities(lists.features, lists.sizes)
        is_head = lists.features[:, lists.names.index("longest head")]
        for label, pairs in enumerate(lists.by_label()):
            if count := is_head[pairs].sum():
                probabilities[pairs] += self._trust_in_heads * (is_head[pairs] / count - probabilities[pairs])
            order = pairs[np.argsort(-probabilities[pairs], kind="stable")][:_KEPT]
            ranked = list(zip(lists.classes[order].tolist(), probabilities[order].tolist(), strict=True))
            broader = [(row, p) for row, p in ranked if not self._is_narrower(row, labels.words[label])]
            explain = partial(
                reason_for, lists.clues[label], lists.likeness[label], self._wording, self._hierarchy
            )
            yield [
                Guess(self._iris[row], probability, explain(row)) for row, probability in broader or ranked
            ]

    def _is_narrower(self, row: int, words: Words) -> bool:
        """However alike they are, "sour cream" is no parent for "cream"."""
        labels = self._wording.labels
        return all(whole[-len(words) :] == words for whole in (labels.words[row], labels.cores[row]))
