"""Ontologies on one corpus, best first."""

from collections.abc import Sequence
from typing import NamedTuple

from ontogap.corpus.model import Corpus
from ontogap.measurement.details import details_of
from ontogap.measurement.figures import Assessment, Values, assess
from ontogap.measurement.summary import summarise
from ontogap.measurement.unrelated import unrelated_scores
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.coverage import OntologyCoverage
from ontogap_client.records.scoring import Scoring


class Entrant(NamedTuple):
    assessment: Assessment
    unrelated: Values | None
    coverage: OntologyCoverage


def ranked(
    ontologies: Sequence[Ontology], corpus: Corpus, scoring: Scoring, run: Run, details: bool = False
) -> list[Entrant]:
    entrants = []
    for ontology in ontologies:
        assessment, unrelated = (
            assess(ontology, corpus, scoring, run),
            unrelated_scores(ontology, scoring, run),
        )
        more = details_of(assessment, corpus, scoring, run) if details else None
        entrants.append(Entrant(assessment, unrelated, summarise(assessment, unrelated, more)))
    return sorted(entrants, key=lambda entrant: _best_first(entrant.coverage))


def _best_first(coverage: OntologyCoverage) -> tuple[float, str]:
    return -(coverage.score if coverage.fit is None else coverage.fit), coverage.source
