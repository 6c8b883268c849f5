"""The unreviewed candidates that a file holds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ontogap.errors import InputError, WriteError
from ontogap.ontology.lookup import short_id
from ontogap.ontology.model import Ontology, OntologyClass
from ontogap.ontology.vocabulary import NAME_SCOPES
from ontogap.writing.terms import Term, folded
from ontogap_client.records.suggestions import SynonymScope


def candidates_in(ontology: Ontology) -> list[Term]:
    terms = []
    for iri, found in ontology.classes.items():
        if found.candidate:
            parent = found.parents[0] if found.parents else ""
            terms.append(
                Term(
                    kind="class",
                    label=_as_written(found),
                    iri=iri,
                    target=parent,
                    target_label=ontology.classes[parent].label if parent else "",
                    abbreviations=tuple(name.text for name in found.candidate_synonyms),
                    is_candidate=True,
                )
            )
        else:
            terms += [
                Term(
                    kind="synonym",
                    label=name.text,
                    iri=iri,
                    target=iri,
                    target_label=found.label,
                    scope=cast(SynonymScope, name.scope),
                    is_candidate=True,
                )
                for name in found.candidate_synonyms
            ]
    return terms


def choose_candidates(candidates: list[Term], references: Sequence[str] | None, name: str) -> list[Term]:
    """Those with these labels, IRIs or IDs, or all of them."""
    if references is None:
        return candidates
    for reference in references:
        if not any(_is_called(term, reference) for term in candidates):
            labels = ", ".join(f'"{term.label}"' for term in candidates) or "none"
            raise InputError(f'{name} has no candidate "{reference}". Its candidates: {labels}.')
    return [term for term in candidates if any(_is_called(term, each) for each in references)]


def check_nothing_depends_on(withdrawn: Sequence[Term], ontology: Ontology) -> None:
    going = {term.iri: term.label for term in withdrawn if term.kind == "class"}
    for iri, found in ontology.classes.items():
        for other in (*found.parents, *found.disjoint_with, *(each.target for each in found.relations)):
            if other in going and iri not in going:
                raise WriteError(
                    f'"{going[other]}" cannot be withdrawn from {ontology.source}, because "{found.label}" '
                    "refers to it. Withdraw or change that class first."
                )


def confirmations(chosen: Sequence[Term], ontology: Ontology) -> list[Term]:
    """The plain terms that take the place of these candidates."""
    together = {term.iri for term in chosen}
    for term in chosen:
        found = ontology.classes[term.iri]
        # A class is written again from its label and its parent, so it must have just one of each.
        if found.candidate and (
            len(found.parents) > 1 or sum(name.scope == "label" for name in found.names) > 1
        ):
            raise edited_by_hand(term, ontology.source)
        if term.target and term.target not in together and term.target not in ontology.live:
            state = "obsolete" if ontology.classes[term.target].deprecated else "still a candidate"
            raise WriteError(
                f'"{term.label}" cannot be confirmed in {ontology.source}: its parent "{term.target_label}" '
                f"is {state}. Confirm them together, or withdraw it."
            )
    return [replace(term, is_candidate=False, confirms=term.key) for term in chosen]


def edited_by_hand(term: Term, name: str) -> WriteError:
    return _out_of_reach(f'The candidate "{term.label}" in {name} has been edited by hand')


def saved_again(term: Term, name: str) -> WriteError:
    return _out_of_reach(f'{name} has been re-saved by an editor since "{term.label}" was written')


def _out_of_reach(cause: str) -> WriteError:
    return WriteError(
        f"{cause}, so ontogap cannot tell its own lines from yours, and has changed nothing. In your editor, "
        "delete the candidate, or keep it by replacing its urn:ontogap: annotations."
    )


def _as_written(found: OntologyClass) -> str:
    """The reader splits a label that looks like an identifier, and lists the label itself after its words."""
    labels = [name.text for name in found.names if NAME_SCOPES.get(name.property) == "label"]
    return labels[-1] if labels else found.label


def _is_called(term: Term, reference: str) -> bool:
    identifiers = (term.iri, short_id(term.iri)) if term.kind == "class" else ()
    return folded(reference) == folded(term.label) or reference.strip("<>") in identifiers
