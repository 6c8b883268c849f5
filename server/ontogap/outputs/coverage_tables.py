"""Coverage as tab-separated tables: the figures, the paper's two tables of matches, and SSSOM."""

from collections.abc import Iterable

from ontogap.outputs.sssom import PhraseMatch, to_sssom
from ontogap.outputs.tables import to_tsv
from ontogap_client.records.coverage import CorpusCoverage, CoverageReport, Match, Matches, OntologyCoverage

CLOSE_MATCH = 0.8
"""The score from which an uncovered phrase's best class is worth a row of SSSOM."""

_FIGURES = (
    "source corpus classes phrases mentions covered score fit deviation "
    "covered_low covered_high score_low score_high fit_low fit_high"
)
_PAPERS_COLUMNS = (
    "Noun_phrase Class_IRI Annotation_property Annotation_value Lexical_similarity Semantic_similarity Score "
    "Text_neighbors Ontology_neighbors"
)


def figures_table(report: CoverageReport) -> str:
    """One row for each ontology on the whole corpus, and then on each of several corpora."""
    parts = [CorpusCoverage(corpus=report.corpus, ontologies=report.ontologies), *report.corpora]
    return to_tsv(_FIGURES.split(), (_figures(o, part.corpus) for part in parts for o in part.ontologies))


def _figures(o: OntologyCoverage, corpus: str) -> list[object]:
    intervals = (o.covered_interval, o.score_interval, o.fit_interval)
    ends = [end for i in intervals for end in ((i.low, i.high) if i else (None, None))]
    return [o.source, corpus, o.classes, o.phrases, o.mentions, o.covered, o.score, o.fit, o.deviation, *ends]


def matches_table(matches: Iterable[Match]) -> str:
    return to_tsv(_PAPERS_COLUMNS.split(), map(_match, matches))


def _match(m: Match) -> list[object]:
    neighbours = ["; ".join(m.text_neighbours), "; ".join(m.ontology_neighbours)]
    return [m.phrase, m.iri, m.property, m.name, m.lexical, m.semantic, m.score, *neighbours]


def matches_sssom(matches: Matches) -> str:
    exact = [PhraseMatch(n.phrase, n.iri, n.label, n.confidence) for n in matches.covered]
    covered = {naming.phrase for naming in matches.covered}
    close = [
        PhraseMatch(match.phrase, match.iri, match.label, match.score, "closeMatch", "CompositeMatching")
        for match in matches.text2class
        if match.score >= CLOSE_MATCH and match.phrase not in covered
    ]
    return to_sssom(exact + close)
