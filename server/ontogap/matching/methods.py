"""The two methods, as what each gives the search: one normal form and one vector for each string."""

import dataclasses
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ontogap.cache import code_digest, digest
from ontogap.corpus.model import Corpus
from ontogap.corpus.phrases import NounPhrase, PhraseCounts, noun_phrases, phrases_by_document
from ontogap.corpus.spacy_model import model_identity
from ontogap.matching import direct
from ontogap.matching.encoders import Encoder
from ontogap.matching.ocalm.fasttext import Neighbourhoods
from ontogap.matching.ocalm.spaces import ontology_space, text_space
from ontogap.matching.search import Strings, search
from ontogap.matching.table import VectorTable
from ontogap.matching.targets import BestName, targets_of
from ontogap.matching.word_rows import WordRows
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.scoring import Scoring


class Sides(NamedTuple):
    phrases: Strings
    """In the order of `phrases_of`."""
    names: Strings
    """In the order of `targets_of`."""


def phrases_of(corpus: Corpus, scoring: Scoring, run: Run) -> list[NounPhrase]:
    return text_space(corpus, run).phrases if scoring.method == "ocalm" else noun_phrases(corpus, run)


def phrase_counts(corpus: Corpus, scoring: Scoring, run: Run) -> Iterable[PhraseCounts]:
    """For each document."""
    return (
        text_space(corpus, run).documents if scoring.method == "ocalm" else phrases_by_document(corpus, run)
    )


def sides(ontology: Ontology, corpus: Corpus, scoring: Scoring, run: Run) -> Sides:
    encoder = Encoder(run, scoring.encoder)
    if scoring.method == "ocalm":
        phrases = _mean_of_neighbours(text_space(corpus, run).neighbourhoods, corpus.digest, encoder, run)
        names = _mean_of_neighbours(ontology_space(ontology, run), ontology.digest, encoder, run)
        return Sides(phrases, dataclasses.replace(names, rank=targets_of(ontology, run).rank))
    texts = [phrase.text for phrase in noun_phrases(corpus, run)]
    return Sides(direct.phrase_strings(texts, encoder, run), direct.name_strings(ontology, encoder, run))


def best_names(ontology: Ontology, corpus: Corpus, scoring: Scoring, run: Run) -> list[BestName]:
    """In the order of `phrases_of`."""
    targets = targets_of(ontology, run)
    if scoring.method == "direct":
        return direct.best_names([p.text for p in noun_phrases(corpus, run)], ontology, scoring, run)
    models = (model_identity(), Encoder(run, scoring.encoder).key)
    key = digest(ontology.digest, corpus.digest, repr(scoring), *models, code_digest("matching", "corpus"))
    return run.cache.remember(
        "best names by neighbours",
        key,
        lambda: targets.named(search(*sides(ontology, corpus, scoring, run), scoring, run)),
    )


def _mean_of_neighbours(space: Neighbourhoods, content: str, encoder: Encoder, run: Run) -> Strings:
    def encode() -> Strings:
        used, places = np.unique(space.rows, return_inverse=True)
        vectors = encoder.encode([space.phrases[row] for row in used], "Encoding neighbours")
        total = np.zeros((len(space.rows), vectors.shape[1]), np.float32)
        for column in places.reshape(space.rows.shape).T:
            total += vectors[column]
        return Strings(WordRows.of(map(str.split, space.forms)), VectorTable.of(total))

    return run.cache.hold("neighbour vectors", f"{content} {encoder.key}", encode)
