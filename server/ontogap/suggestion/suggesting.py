"""Shortlisted candidates as suggestions: each with a label, a confidence, parents and evidence."""

import dataclasses
from collections.abc import Iterator

from ontogap.ontology.model import Ontology
from ontogap.suggestion.analysis import Analysis
from ontogap.suggestion.evidence import evidence_for
from ontogap.suggestion.labels import label_style
from ontogap.suggestion.parents.placing import place_labels
from ontogap.suggestion.shortlist import Entry, shortlist
from ontogap.suggestion.steering import Steered
from ontogap.suggestion.synonyms import Comparison
from ontogap_client.records.suggestions import Decision, Neighbour, Parent, Suggestion, SynonymScope

_ROWS_READ = 1000
_NEAREST = 3
_SURE_SYNONYM = 0.7
_SLIP = 0.4
"""A wording that occurs once may be a slip of the writer's or of the tagger's."""
_STAGE = "Gathering evidence"


def suggestions(analysis: Analysis, steered: Steered, top: int, under: str | None) -> list[Suggestion]:
    """Classes and then synonyms: of each, up to `top` undecided ones and then all that were accepted."""
    run, decided = analysis.run, steered.decided
    run.progress(_STAGE, 0, 2)
    entries = _enough_entries(analysis, steered, top)
    run.progress(_STAGE, 1, 2)
    undecided = [entry for entry in entries if entry.row not in decided]
    classes = [entry for entry in undecided if not entry.synonym][:top]
    synonyms = sorted((e for e in undecided if e.synonym), key=lambda e: -_confidence(e, analysis, steered))[
        :top
    ]
    accepted = [
        entry for entry in entries if entry.row in decided and decided[entry.row].decision == "accept"
    ]
    chosen = classes + synonyms + accepted

    rows = _describe(chosen, analysis, steered)
    rows = [
        _as_decided(row, decided.get(e.row), analysis.ontology) for row, e in zip(rows, chosen, strict=True)
    ]
    # A synonym has parents too, for the author who would rather make it a class.
    rows = [
        *_placed([r for r in rows if r.kind == "class"], analysis, under, True),
        *_placed([r for r in rows if r.kind == "synonym"], analysis, under, False),
    ]
    run.progress(_STAGE, 2, 2)
    return rows


def _placed(
    rows: list[Suggestion], analysis: Analysis, under: str | None, among_themselves: bool
) -> Iterator[Suggestion]:
    labels, ontology = [row.label for row in rows], analysis.ontology
    placed = (
        place_labels(
            labels,
            ontology,
            analysis.encoder,
            analysis.run,
            corpus=analysis.corpus,
            under=under,
            among_themselves=among_themselves,
        )
        if rows
        else []
    )
    for row, parents in zip(rows, placed, strict=True):
        chosen = {(parent.iri, parent.label) for parent in row.parents}
        yield dataclasses.replace(
            row, parents=row.parents + [p for p in parents if (p.iri, p.label) not in chosen]
        )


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
    uses = len(analysis.terms.uses_of(analysis.candidates.terms[entry.row]))
    return entry.synonym.chance * uses / (uses + _SLIP)


def _describe(entries: list[Entry], analysis: Analysis, steered: Steered) -> list[Suggestion]:
    ontology, candidates = analysis.ontology, analysis.candidates
    styled = analysis.run.cache.hold("label style", ontology.digest, lambda: label_style(ontology))
    groups = [(entry.row, *entry.wordings) for entry in entries]
    found = analysis.once_each(
        "evidence",
        groups,
        lambda new: [
            evidence_for(
                candidates.phrases[rows[0]],
                candidates.terms[list(rows)].tolist(),
                analysis.terms,
                analysis.corpus,
            )
            for rows in new
        ],
    )
    described = []
    for entry, evidence in zip(entries, found, strict=True):
        phrase, synonym = candidates.phrases[entry.row], entry.synonym
        described.append(
            Suggestion(
                kind="synonym" if synonym else "class",
                label=styled(phrase),
                phrase=phrase,
                confidence=round(_confidence(entry, analysis, steered), 3),
                synonym_of=_neighbour(synonym, ontology) if synonym else None,
                scope=_scope(synonym) if synonym else None,
                count=evidence.mentions,
                documents=evidence.documents,
                variants=evidence.variants,
                abbreviations=evidence.abbreviations,
                examples=evidence.examples,
                defining_sentence=evidence.defining_sentence,
                nearest=[_neighbour(c, ontology) for c in entry.comparisons[:_NEAREST]],
            )
        )
    return described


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
