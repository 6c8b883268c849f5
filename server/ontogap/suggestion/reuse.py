"""Suggested classes that another ontology has already, and where they belong in this one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PureWindowsPath

from ontogap.alignment.aligning import align_ontologies
from ontogap.alignment.verdicts import EVEN_ODDS
from ontogap.annotation.finder import finder_for
from ontogap.matching.encoders import Encoder
from ontogap.matching.names import name_key
from ontogap.ontology.model import Ontology
from ontogap.run import Run
from ontogap_client.records.suggestions import Parent, Reuse, Suggestion

_PER_STEP = 0.8
"""What is left of a parent's confidence for each class between it and the reused one."""


class Lender:
    """Another ontology, seen from the author's."""

    def __init__(self, other: Ontology, ontology: Ontology, encoder: Encoder, run: Run) -> None:
        self._other, self._ontology, self._encoder, self._run = other, ontology, encoder, run
        # A path would be of no use to the ontology's readers, and may be private.
        self._name = PureWindowsPath(other.source).name

    def offer(self, phrase: str) -> Reuse | None:
        """The class with this label or exact synonym, unless the author's ontology has its equivalent."""
        finder = finder_for(self._other, self._run)
        named = {naming.iri for naming in finder.lexicon.index.namings(name_key(phrase))}
        iri = next((iri for iri in finder.recognise(phrase) if iri in named), None)
        if iri is None or iri in self._ontology.classes or iri in self._partners:
            return None
        entry = self._other.live[iri]
        source = self._other.iri or self._name
        return Reuse(iri=iri, label=entry.label, definition=entry.definition, source=source)

    def parent(self, reuse: Reuse) -> Parent | None:
        """The counterpart of the lowest ancestor that has one."""
        other = self._other
        line = other.ancestors(reuse.iri)
        aligned = [iri for iri in line if iri in self._partners]
        higher = {above for iri in aligned for above in other.ancestors(iri)}
        if (lowest := next((iri for iri in aligned if iri not in higher), None)) is None:
            return None
        partner, confidence = self._partners[lowest]
        between = sum(lowest in other.ancestors(iri) for iri in line)
        return Parent(
            iri=partner,
            label=self._ontology.live[partner].label,
            confidence=round(confidence * _PER_STEP**between, 3),
            reason=f"{self._name} has it under “{other.live[lowest].label}”.",
        )

    @cached_property
    def _partners(self) -> dict[str, tuple[str, float]]:
        """For a class of the other ontology, its equivalent in the author's, and the confidence in that."""
        ontology, other = self._ontology, self._other
        pairs = align_ontologies(ontology, other, self._encoder, self._run).pairs
        shared = {iri: (iri, 1.0) for iri in ontology.live if iri in other.live}
        # A doubtful pair must neither hide an offer nor decide a parent.
        likely = (p for p in pairs if p.kind == "class" and p.confidence >= EVEN_ODDS)
        return shared | {p.second: (p.first, p.confidence) for p in likely}


def first_offer(phrase: str, lenders: Sequence[Lender]) -> tuple[Reuse, Parent | None] | None:
    """Earlier ontologies are preferred."""
    offers = ((reuse, lender.parent(reuse)) for lender in lenders if (reuse := lender.offer(phrase)))
    return next(offers, None)


def with_offers(
    rows: Sequence[Suggestion], lenders: Sequence[Lender], ontology: Ontology, under: str | None
) -> list[Suggestion]:
    """An undecided class that a lender has takes its label there, and the parent that the alignment gives."""
    offered = {row.reuse.iri for row in rows if row.reuse}
    labels = {name_key(row.label) for row in rows}
    result, renamed = [], {}
    for row in rows:
        found = first_offer(row.phrase, lenders) if row.kind == "class" and not row.reuse else None
        # Two phrases may be names of one class there. It goes to the one that is its label, or to the first.
        if (
            found
            and found[0].iri not in offered
            and name_key(found[0].label) not in labels - {name_key(row.label)}
        ):
            reuse, parent = found
            offered.add(reuse.iri)
            if row.decision:
                row = replace(row, reuse=replace(reuse, how="no"))
            else:
                renamed[row.label] = reuse.label
                parents = with_parent(row.parents, parent, ontology, under)
                row = replace(row, reuse=reuse, label=reuse.label, parents=parents)
        result.append(row)
    return [replace(row, parents=list(_following(row.parents, renamed))) for row in result]


def with_parent(
    ranked: list[Parent], aligned: Parent | None, ontology: Ontology, under: str | None = None
) -> list[Parent]:
    """The aligned parent leads, unless the best ranked one is a surer place below it."""
    if not (aligned and aligned.iri) or under not in (None, aligned.iri, *ontology.ancestors(aligned.iri)):
        return ranked
    others = [parent for parent in ranked if parent.iri != aligned.iri]
    best = ranked[0] if ranked else aligned
    is_finer = (
        best.iri and aligned.iri in ontology.ancestors(best.iri) and best.confidence > aligned.confidence
    )
    place = 1 if is_finer else 0
    return [*others[:place], aligned, *others[place:]]


def _following(parents: list[Parent], renamed: dict[str, str]) -> Iterator[Parent]:
    """A parent that is itself a suggestion goes by its label."""
    return (p if p.iri else replace(p, label=renamed.get(p.label, p.label)) for p in parents)
