"""Where an ontology's coverage is thin: by branch, by document, and the classes that are never mentioned."""

import dataclasses

import numpy as np

from ontogap.annotation.finder import mentions_by_document
from ontogap.corpus.model import Corpus
from ontogap.matching.methods import best_names, phrase_counts
from ontogap.measurement.branches import branches
from ontogap.measurement.figures import Assessment, classes_outside, rounded
from ontogap.measurement.unrelated import unrelated_scores
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.coverage import Details, DocumentCoverage
from ontogap_client.records.scoring import Scoring

_ALWAYS_CLOSE = 0.75


def details_of(assessment: Assessment, corpus: Corpus, scoring: Scoring, run: Run) -> Details:
    # A class can be mentioned inside a longer noun phrase, or across two.
    mentioned = {
        found.iri for document in mentions_by_document(assessment.ontology, corpus, run) for found in document
    }
    mentioned.update(iri for named in assessment.named for iri in named)
    return Details(
        branches=branches(assessment, _close_classes(assessment.ontology, corpus, scoring, run), mentioned),
        documents=_documents(assessment, corpus, scoring, run),
        unmentioned=classes_outside(assessment.ontology, mentioned),
    )


def _close_classes(ontology: Ontology, corpus: Corpus, scoring: Scoring, run: Run) -> list[str | None]:
    """Each phrase's nearest class, unless it is no nearer than unrelated phrases come.

    By meaning alone: by their letters, "purposes" would be a gap among the pulses.
    """
    meaning = dataclasses.replace(scoring, alpha=0.0, beta=1.0)
    nearest = best_names(ontology, corpus, meaning, run)
    if (unrelated := unrelated_scores(ontology, meaning, run)) is None:
        least = float(np.quantile([name.score for name in nearest], 0.75))
    else:
        least = min(float(np.quantile(unrelated, 0.97)), _ALWAYS_CLOSE)
    return [name.iri if name.score >= least else None for name in nearest]


def _documents(assessment: Assessment, corpus: Corpus, scoring: Scoring, run: Run) -> list[DocumentCoverage]:
    row_of, documents = {phrase.key: row for row, phrase in enumerate(assessment.phrases)}, []
    for name, counts in zip(corpus.names, phrase_counts(corpus, scoring, run), strict=True):
        if rows := [row_of[key] for key, _ in counts]:
            covered = np.average(assessment.is_covered[rows], weights=list(counts.values()))
            documents.append(
                DocumentCoverage(
                    document=name,
                    mentions=sum(counts.values()),
                    covered=rounded(covered),
                    score=rounded(assessment.scores[np.unique(rows)].mean()),
                )
            )
    return sorted(documents, key=lambda document: (document.covered, document.score, document.document))
