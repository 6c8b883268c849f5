"""One ontology against one corpus: each phrase's best name, and the figures that follow from them."""

import math
from collections.abc import Container, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontogap.annotation.finder import finder_for
from ontogap.corpus.model import Corpus
from ontogap.corpus.phrases import NounPhrase
from ontogap.errors import InputError
from ontogap.matching.methods import best_names, phrases_of
from ontogap.matching.targets import BestName
from ontogap.ontology.loading import collector_paused
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.coverage import ClassLabel, Coverage, PhraseCount
from ontogap_client.records.scoring import Scoring

Values = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Assessment:
    """Every list and array has one entry for each phrase."""

    ontology: Ontology
    phrases: list[NounPhrase]
    best: list[BestName]
    named: list[list[str]]
    """The classes that the phrase names, best first."""
    counts: NDArray[np.intp]
    is_covered: NDArray[np.bool_]
    scores: Values


def measure(ontology: Ontology, corpus: Corpus, scoring: Scoring, run: Run) -> Coverage:
    key = f"{ontology.digest} {ontology.source} {corpus.digest} {scoring}"
    return run.cache.hold("coverage", key, lambda: figures(assess(ontology, corpus, scoring, run)))


def assess(ontology: Ontology, corpus: Corpus, scoring: Scoring, run: Run) -> Assessment:
    check_scoring(scoring)
    phrases = phrases_of(corpus, scoring, run)
    best = best_names(ontology, corpus, scoring, run)
    finder = finder_for(ontology, run)
    with collector_paused():
        named = finder.recognise_all([phrase.text for phrase in phrases], run)
    counts = np.array([phrase.mentions for phrase in phrases])
    is_covered, scores = np.array(list(map(bool, named))), np.array([name.score for name in best])
    return Assessment(ontology, phrases, best, named, counts, is_covered, scores)


def figures(assessment: Assessment) -> Coverage:
    return Coverage(
        source=assessment.ontology.source,
        classes=len(assessment.ontology.live),
        phrases=len(assessment.phrases),
        mentions=int(assessment.counts.sum()),
        covered=rounded(np.average(assessment.is_covered, weights=assessment.counts)),
        score=rounded(assessment.scores.mean()),
        deviation=rounded(assessment.scores.std()),
    )


def rounded(value: float | np.floating) -> float:
    """Enough places to show one mention in a million, and no negative zero."""
    return round(float(value), 6) + 0.0


def most_frequent(phrases: Iterable[NounPhrase]) -> list[PhraseCount]:
    counts = (PhraseCount(phrase=phrase.text, count=phrase.mentions) for phrase in phrases)
    return sorted(counts, key=lambda entry: (-entry.count, entry.phrase))


def classes_outside(ontology: Ontology, iris: Container[str]) -> list[ClassLabel]:
    return [ClassLabel(iri=iri, label=entry.label) for iri, entry in ontology.live.items() if iri not in iris]


def check_scoring(scoring: Scoring) -> None:
    if scoring.method not in ("direct", "ocalm"):
        raise InputError(f"There is no method {scoring.method!r}. Choose direct or ocalm.")
    if not (scoring.alpha >= 0 and scoring.beta >= 0 and 0 < scoring.alpha + scoring.beta < math.inf):
        raise InputError(
            f"alpha is {scoring.alpha} and beta is {scoring.beta}. Give two finite weights that are not "
            "negative, of which at least one is above 0."
        )
    if not 0 <= scoring.k <= 1:
        raise InputError(f"K is {scoring.k}. Give a penalty from 0 to 1.")
