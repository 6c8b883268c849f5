"""Where an ontology's coverage is thin: by branch, by document, and the classes that are never mentioned."""

import numpy as np

from ontogap.annotation.finder import find_mentions
from ontogap.corpus.model import Corpus
from ontogap.coverage.branches import branches
from ontogap.coverage.figures import Assessment, Values, classes_outside, rounded
from ontogap.run import Run
from ontogap_client.records.coverage import Details, DocumentCoverage


def details_of(assessment: Assessment, unrelated: Values | None, corpus: Corpus, run: Run) -> Details:
    # A class can be mentioned inside a longer noun phrase, or across two.
    mentioned = {
        found.iri for document in find_mentions(assessment.ontology, corpus, run) for found in document
    }
    mentioned.update(iri for named in assessment.named for iri in named)
    return Details(
        branches=branches(assessment, unrelated, mentioned),
        documents=_documents(assessment, corpus),
        unmentioned=classes_outside(assessment.ontology, mentioned),
    )


def _documents(assessment: Assessment, corpus: Corpus) -> list[DocumentCoverage]:
    phrases: list[list[int]] = [[] for _ in corpus.documents]
    for row, phrase in enumerate(assessment.phrases):
        for occurrence in phrase.occurrences:
            phrases[occurrence.document].append(row)
    documents = (
        DocumentCoverage(
            document=document.name,
            mentions=len(rows),
            covered=rounded(assessment.is_covered[rows].mean()),
            score=rounded(assessment.scores[np.unique(rows)].mean()),
        )
        for document, rows in zip(corpus.documents, phrases, strict=True)
        if rows
    )
    return sorted(documents, key=lambda document: (document.covered, document.score, document.document))
