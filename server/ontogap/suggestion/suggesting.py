"""Shortlisted candidates as suggestions: each with a label, a confidence, parents and evidence."""

import dataclasses
from collections.abc import Iterator

from ontogap.ontology.model import Ontology
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.evidence import Evidence, evidence_for
from ontogap.suggestion.labels import label_style
from ontogap.suggestion.parents.placing import place_labels
from ontogap.suggestion.shortlist import Entry, shortlist
from ontogap.suggestion.steering import Steered
from ontogap.suggestion.synonyms import Comparison
from ontogap_client.records.suggestions import Decision, Kind, Neighbour, Parent, Suggestion, SynonymScope

_ROWS_READ = 1000
_NEAREST = 3
_SURE_SYNONYM = 0.7
_SLIP = 0.4
"""A wording that occurs once may be a slip of the writer's or of the tagger's."""


def suggestions(analysis: Analysis, steered: Steered, top: int, under: str | None) -> list[Suggestion]:
    """Classes and then synonyms: of each, up to `top` undecided ones and then all that were accepted."""
    decided = steered.decided
    entries = _enough_entries(analysis, steered, top)
    undecided = [entry for entry in entries if entry.row not in decided]
    classes = [entry for entry in undecided if not entry.synonym]
    synonyms = [entry for entry in undecided if entry.synonym]
    synonyms.sort(key=lambda entry: -_confidence(entry, analysis, steered))
    accepted = [e for e in entries if e.row in decided and decided[e.row].decision == "accept"]
    shown = classes[:top] + synonyms[:top] + accepted
    groups = [tuple(analysis.candidates.terms[[entry.row, *entry.wordings]].tolist()) for entry in shown]
    evidence = analysis.once_each(
        "evidence", groups, lambda new: evidence_for(new, analysis.terms, analysis.corpus)
    )
    rows = [
        _as_decided(_describe(entry, found, analysis, steered), decided.get(entry.row), analysis.ontology)
        for entry, found in zip(shown, evidence, strict=True)
    ]
    return [*_placed("class", rows, analysis, under), *_placed("synonym", rows, analysis, under)]


def _placed(
    kind: Kind, rows: list[Suggestion], analysis: Analysis, under: str | None
) -> Iterator[Suggestion]:
    """A synonym has parents too, for the author who would rather make it a class."""
    rows = [row for row in rows if row.kind == kind]
    placed = place_labels(
        [row.label for row in rows],
        analysis.ontology,
        analysis.encoder,
        analysis.run,
        corpus=analysis.corpus,
        under=under,
        among_themselves=kind == "class",
    )
    for row, parents in zip(rows, placed, strict=True):
        chosen = {(parent.iri, parent.label) for parent in row.parents}
        others = [parent for parent in parents if (parent.iri, parent.label) not in chosen]
        yield dataclasses.replace(row, parents=row.parents + others)


def _enough_entries(analysis: Analysis, steered: Steered, top: int) -> list[Entry]:
    """Decided rows go first, so that their other wordings stay with them and never come back."""
    decided = [row for row in steered.decided if not analysis.candidates.taken[row]]
    depth = max(_ROWS_READ, 2 * top)
    while True:
        entries = shortlist(decided + steered.open_rows[:depth], steered.decided, analysis)
        if depth >= len(steered.open_rows) or sum(not e.synonym for e in entries) >= top + len(decided):
            return entries
        depth *= 2


def _confidence(entry: Entry, analysis: Analysis, steered: Steered) -> float:
    if not entry.synonym:
        return float(steered.confidence[entry.row])
    uses = int(analysis.terms.totals.all[analysis.candidates.terms[entry.row]])
    return entry.synonym.chance * uses / (uses + _SLIP)


def _describe(entry: Entry, evidence: Evidence, analysis: Analysis, steered: Steered) -> Suggestion:
    ontology, candidates, synonym = analysis.ontology, analysis.candidates, entry.synonym
    phrase = candidates.phrases[entry.row]
    styled = analysis.hold("label style", lambda: label_style(ontology))
    return Suggestion(
        kind="synonym" if synonym else "class",
        label=styled(phrase),
        phrase=phrase,
        confidence=round(_confidence(entry, analysis, steered), 3),
        synonym_of=_neighbour(synonym, ontology) if synonym else None,
        scope=_scope(synonym) if synonym else None,
        count=evidence.mentions,
        documents=evidence.documents,
        variants=evidence.variants(phrase),
        abbreviations=evidence.abbreviations,
        examples=evidence.examples,
        defining_sentence=evidence.defining_sentence,
        nearest=[_neighbour(comparison, ontology) for comparison in entry.comparisons[:_NEAREST]],
    )


def _neighbour(comparison: Comparison, ontology: Ontology) -> Neighbour:
    similarity = round(min(max(comparison.cosine, 0.0), 1.0), 3)
    return Neighbour(iri=comparison.iri, label=ontology.live[comparison.iri].label, similarity=similarity)


def _scope(synonym: Comparison) -> SynonymScope:
    """A rewording of a loose name is as loose. Otherwise only a sure one is exact."""
    if synonym.name.scope not in ("label", "exact"):
        return synonym.name.scope
    added, dropped = synonym.change
    if synonym.chance >= _SURE_SYNONYM or not (added or dropped):
        return "exact"
    return "related" if added and dropped else "narrow" if added else "broad"


def _as_decided(row: Suggestion, decision: Decision | None, ontology: Ontology) -> Suggestion:
    """The row with the author's own label, kind, parent and definition."""
    if decision is None:
        return row
    row = dataclasses.replace(
        row,
        decision="accept",
        kind=decision.kind,
        label=decision.label or row.label,
        definition=decision.definition,
        definition_source=decision.definition_source,
        reuse=decision.reuse,
    )
    if decision.kind == "synonym":
        known = [near for near in (row.synonym_of, *row.nearest) if near and near.iri == decision.synonym_of]
        entry = ontology.classes.get(decision.synonym_of)
        chosen = Neighbour(
            iri=decision.synonym_of, label=entry.label if entry else decision.synonym_of, similarity=0.0
        )
        return dataclasses.replace(
            row, synonym_of=known[0] if known else chosen, scope=decision.scope or "exact"
        )
    entry = ontology.classes.get(decision.parent)
    parent = Parent(
        iri=entry.iri if entry else None,
        label=entry.label if entry else decision.parent,
        confidence=1.0,
        reason="You chose it.",
    )
    return dataclasses.replace(row, synonym_of=None, scope=None, parents=[parent] if decision.parent else [])
