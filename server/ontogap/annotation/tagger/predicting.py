"""A model's mentions: every source's candidates are weighed, and the longest likely ones are kept."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontogap.annotation.finder import find_mentions, finder_for
from ontogap.annotation.lexicon import CONFIDENCE
from ontogap.annotation.mentions import Found
from ontogap.annotation.tagger.candidates import TAGGED, Candidate, Memory, Proposals, wording_trait
from ontogap.annotation.tagger.model import BLEND_BELIEF, Model
from ontogap.annotation.tagger.near_names import NearNames
from ontogap.annotation.tagger.tagging import Tagging, sentences_of
from ontogap.annotation.tagger.words import Words, read_words, wording
from ontogap.annotation.taught import current_class
from ontogap.corpus.model import Corpus
from ontogap.matching.learning import Numbers, probability
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run

_LEANING = 0.6
"""Added to the log odds, since F1 is highest when mentions are kept from a chance well below a half."""
_WIDEST_MARGIN = 6.0
_DOCUMENTS_AT_ONCE = 16


class Weighed(NamedTuple):
    """A document's candidates."""

    proposals: Proposals
    signals: Numbers
    """A row for each, which the blend turns into its log odds."""


class Prediction(NamedTuple):
    mentions: list[Found]
    rejected: list[Found]


@collector_paused()
def predict(model: Model, ontology: Ontology, corpus: Corpus, run: Run, least: float) -> list[Prediction]:
    """One for each document."""
    noun = finder_for(ontology, run).lexicon.nouns.__getitem__
    words, found = (
        read_words([text for _, text in corpus.documents], run),
        finder_proposals(ontology, corpus, run),
    )
    memory, near = Memory(model.wordings, model.prefixes, noun), NearNames(ontology, noun, words, run)
    blocks = [slice(at, at + _DOCUMENTS_AT_ONCE) for at in range(0, len(words), _DOCUMENTS_AT_ONCE)]
    return [
        choose(weighed, model, ontology, least)
        for block in run.track(blocks, "Applying the model", len(blocks))
        for weighed in weigh(model, memory, near, words[block], found[block])
    ]


def finder_proposals(ontology: Ontology, corpus: Corpus, run: Run) -> list[list[Found]]:
    """Doubtful matches too, and the likely ones that a longer doubtful one would hide."""
    both = zip(find_mentions(ontology, corpus, run, 0.0), find_mentions(ontology, corpus, run), strict=True)
    return [[*doubtful, *likely] for doubtful, likely in both]


def weigh(
    model: Model, memory: Memory, near: NearNames, words: Sequence[Words], found: Sequence[list[Found]]
) -> Iterator[Weighed]:
    taggings = [Tagging(model.network, sentences_of(document)) for document in words]
    documents = [
        Proposals(document, own, memory, near, tagging.marks())
        for document, own, tagging in zip(words, found, taggings, strict=True)
    ]
    for proposals, tagging, log_odds in zip(
        documents, taggings, model.trust.log_odds(documents), strict=True
    ):
        signals = np.zeros((len(log_odds), len(BLEND_BELIEF)))
        for row, candidate, trust in zip(signals, proposals.candidates, log_odds, strict=True):
            row[:2] = trust, 1
            if margins := tagging.margins(candidate.mark):
                clipped = np.clip(margins, -_WIDEST_MARGIN, _WIDEST_MARGIN) / _WIDEST_MARGIN
                row[2:] = 1, *clipped, margins[1] > 0, candidate.how == TAGGED
        yield Weighed(proposals, signals)


def choose(weighed: Weighed, model: Model, ontology: Ontology, least: float) -> Prediction:
    """Mentions overlap only if they are conjuncts, or if such ones did in the labelled text."""
    proposals, signals = weighed
    chances = probability(signals @ model.blend + _LEANING).tolist()
    is_new = [_is_new_name(candidate, proposals, model) for candidate in proposals.candidates]
    rated = sorted(
        zip(proposals.candidates, proposals.traits, is_new, chances, strict=True),
        key=lambda row: (row[0].mark.first - row[0].mark.stop, not row[2], -row[3]),
    )
    kept: dict[tuple[int, int, str], Found] = {}
    rejected, taken = [], bytearray(len(proposals.words.keys))
    for candidate, traits, new, chance in rated:
        first, stop, former = candidate.mark
        if not (iri := current_class(ontology, former)):
            continue
        confidence = candidate.confidence if new else round(chance, 2)
        found = Found(candidate.start, candidate.end, iri, confidence, candidate.how)
        is_conjunct = candidate.how == "coordinated"
        if found.confidence >= least and (
            is_conjunct or not any(taken[first:stop]) or model.trust.overlaps(traits)
        ):
            kept.setdefault(found[:3], found)
            if not is_conjunct:
                taken[first:stop] = b"\1" * (stop - first)
        else:
            rejected.append(found)
    return Prediction(sorted(kept.values()), rejected)


def _is_new_name(candidate: Candidate, proposals: Proposals, model: Model) -> bool:
    """Whether a labelled wording has since become a class's own name, which labellers could not choose."""
    key = wording(proposals.spelling(candidate))
    is_name = candidate.confidence >= CONFIDENCE["synonym"]
    return (
        is_name and key in model.wordings and wording_trait(candidate.mark.iri, key) not in model.trust.record
    )
