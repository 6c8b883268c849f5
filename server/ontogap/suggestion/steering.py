"""The order of the candidates once the author has had a say: decisions, phrases to ignore, a branch."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from ontogap.matching.learning import Numbers, probability
from ontogap.matching.names import name_key
from ontogap.matching.vectors import label_vectors, nearest
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.decisions import standing
from ontogap.suggestion.parents.placing import place_labels
from ontogap.suggestion.reranking import rerank
from ontogap_client.records.suggestions import Decision, Parent

_NEAR_THE_BRANCH = 600
_NEIGHBOURS = 5


@dataclass(frozen=True, eq=False)
class Steered:
    open_rows: list[int]
    """The candidates that may be offered, best first."""
    decided: dict[int, Decision]
    confidence: Numbers


def steer(
    analysis: Analysis, decisions: Iterable[Decision], ignore: Collection[str], under: str | None
) -> Steered:
    candidates, holding = analysis.candidates, standing(decisions)
    keys = list(map(name_key, candidates.phrases))
    decided = {row: holding[key] for row, key in enumerate(keys) if key in holding}
    # A wrong synonym may still be a good class, so it says nothing of what is in scope.
    verdicts = {
        row: d.decision == "accept"
        for row, d in decided.items()
        if d.kind == "class" or d.decision == "accept"
    }
    confidence = probability(
        rerank(analysis.ranking, analysis.vectors, verdicts) if verdicts else analysis.ranking.log_odds
    )
    closed = {*map(name_key, ignore), *holding, *(name_key(d.label) for d in holding.values() if d.label)}
    order = np.argsort(-confidence, kind="stable")
    rows = [row for row in order[~candidates.taken[order]].tolist() if keys[row] not in closed]
    return Steered(_in_branch(rows, under, analysis) if under else rows, decided, confidence)


def _in_branch(rows: list[int], under: str, analysis: Analysis) -> list[int]:
    """The candidates that lie near the branch, and that would be placed in it if given the whole ontology."""
    ontology, encoder, phrases = analysis.ontology, analysis.encoder, analysis.candidates.phrases
    branch = {under, *ontology.descendants(under)}
    iris, labels = label_vectors(ontology, encoder, analysis.run)
    inside = np.array([iri in branch for iri in iris], bool)
    near = inside[nearest(analysis.vectors[rows], labels, _NEIGHBOURS)[0]].any(axis=1)
    rows = np.array(rows, int)[near][:_NEAR_THE_BRANCH].tolist()
    placed = place_labels(
        [phrases[row] for row in rows], ontology, encoder, analysis.run, corpus=analysis.corpus
    )
    return [row for row, parents in zip(rows, placed, strict=True) if _leans_inside(parents, branch)]


def _leans_inside(parents: list[Parent], branch: set[str]) -> bool:
    inside = sum(parent.confidence for parent in parents if parent.iri in branch)
    return bool(parents) and (parents[0].iri in branch or inside > parents[0].confidence)
