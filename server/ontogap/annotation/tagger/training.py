"""From labelled documents to a model."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ontogap.annotation.agreement import jaccard
from ontogap.annotation.finder import finder_for
from ontogap.annotation.gold import Labelled
from ontogap.annotation.mentions import Found
from ontogap.annotation.tagger.candidates import Memory, Proposals
from ontogap.annotation.tagger.lesson import Lesson, Marked
from ontogap.annotation.tagger.model import BLEND_BELIEF, Model
from ontogap.annotation.tagger.near_names import NearNames
from ontogap.annotation.tagger.network import Network
from ontogap.annotation.tagger.predicting import Weighed, finder_proposals, weigh
from ontogap.annotation.tagger.tagging import Mark
from ontogap.annotation.tagger.trust import Case, Claim, Trust, contenders
from ontogap.annotation.tagger.words import Words, read_words, wording
from ontogap.corpus.model import Corpus
from ontogap.matching.learning import fit_logistic
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run

_HELD_BACK = 6
"""One document in so many."""
_LONGEST_WORDING = 20
_FIRMNESS = np.array([1000.0] + [100.0] * (len(BLEND_BELIEF) - 1))
"""Firm, since the rows repeat a few wordings in a few documents, and say far less than their number."""


class Studied(NamedTuple):
    """A labelled document."""

    name: str
    words: Words
    found: list[Found]
    labelled: set[Claim]

    def marked(self) -> Marked:
        marks = {Mark(*self.words.touched(start, end), iri) for start, end, iri in self.labelled}
        return Marked(self.words, {mark for mark in marks if mark.first < mark.stop})


class Course:
    """The labelled documents, of which some are held back from the network."""

    @collector_paused()
    def __init__(
        self, ontology: Ontology, corpus: Corpus, gold: Collection[Labelled], seed: int, run: Run
    ) -> None:
        labelled = defaultdict(set)
        for name, start, end, iri in gold:
            labelled[name].add((start, end, iri))
        found = finder_proposals(ontology, corpus, run)
        chosen = [at for at, document in enumerate(corpus.documents) if document.name in labelled]
        read = read_words([corpus.documents[at].text for at in chosen], run)
        self.documents = [
            Studied(name := corpus.documents[at].name, words, found[at], labelled[name])
            for at, words in zip(chosen, read, strict=True)
        ]
        # Spread over the sparsely and the densely labelled, but never the one with the most mentions.
        by_size = sorted(self.documents, key=lambda document: len(document.labelled))[:-1]
        self.held_back = by_size[seed % min(_HELD_BACK, len(by_size)) :: _HELD_BACK]
        names = {document.name for document in self.held_back}
        self.studied = [document for document in self.documents if document.name not in names]
        self._ontology, self._seed, self._run = ontology, seed, run
        self._noun = finder_for(ontology, run).lexicon.nouns.__getitem__
        self._near = NearNames(ontology, self._noun, read, run)

    def lesson(self) -> Lesson:
        studied, held_back = ([*map(Studied.marked, part)] for part in (self.studied, self.held_back))
        return Lesson.of(studied, held_back, jaccard(self._ontology))

    @collector_paused()
    def rehearse(self, network: Network) -> tuple[Model, list[Weighed]]:
        """A model that has not seen the held-back documents, but for its blend, and their candidates."""
        model, memory = self._memorise(self.studied, network, BLEND_BELIEF)
        words, found = [d.words for d in self.held_back], [d.found for d in self.held_back]
        weighed = list(weigh(model, memory, self._near, words, found))
        signals, right = [], []
        for (proposals, table), document in zip(weighed, self.held_back, strict=True):
            rows = contenders(dict(enumerate(proposals.candidates)), document.labelled)
            signals.append(table[rows])
            right += [proposals.candidates[row].claim in document.labelled for row in rows]
        blend = fit_logistic(
            np.concatenate(signals), np.array(right, bool), np.array(BLEND_BELIEF), _FIRMNESS
        )
        return dataclasses.replace(model, blend=tuple(blend.tolist())), weighed

    @collector_paused()
    def complete(self, rehearsed: Model) -> Model:
        """With the wordings and the record of every document."""
        return self._memorise(self.documents, rehearsed.network, rehearsed.blend)[0]

    def _memorise(
        self, documents: Sequence[Studied], network: Network, blend: tuple[float, ...]
    ) -> tuple[Model, Memory]:
        labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        prefixes = set()
        for _, words, _, labelled in documents:
            for start, end, iri in sorted(labelled):
                if 0 < len((key := wording(words.text[start:end])).split()) <= _LONGEST_WORDING:
                    labels[key][iri] += 1
                    prefixes.add(words.text[words.starts[words.touched(start, end)[0]] : start].lower())
        kept = sorted(prefix for prefix in prefixes if len(prefix) > 1)
        memory = Memory(labels, kept, self._noun)
        cases = [
            Case(Proposals(document.words, document.found, memory, self._near), document.labelled)
            for document in self._run.track(documents, "Memorising wordings", len(documents))
        ]
        trust = Trust.learn(cases, self._seed, self._run)
        wordings = {
            key: {iri: trust.share(iri, key) for iri, _ in labels[key].most_common()} for key in labels
        }
        return Model(wordings, kept, trust, network, blend), memory
