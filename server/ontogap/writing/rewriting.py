"""A file with terms added and candidates taken out, checked by parsing it again."""

from collections.abc import Sequence
from typing import NamedTuple

from rdflib import OWL, RDFS, URIRef

from ontogap.errors import InputError, WriteError
from ontogap.ontology.marks import CANDIDATE_CONFIDENCE, CANDIDATE_SYNONYMS, NAMESPACE
from ontogap.ontology.syntax import OntologyFile, Syntax
from ontogap.writing.candidates import edited_by_hand, saved_again
from ontogap.writing.dialects.base import Dialect
from ontogap.writing.dialects.functional import Functional
from ontogap.writing.dialects.manchester import Manchester
from ontogap.writing.dialects.obo import Obo
from ontogap.writing.dialects.owl_xml import OwlXml
from ontogap.writing.dialects.rdf_xml import RdfXml
from ontogap.writing.dialects.turtle import NTriples, Turtle
from ontogap.writing.draft import Draft
from ontogap.writing.edits import edited, unified_diff
from ontogap.writing.frames import Frame
from ontogap.writing.statements import TYPE, Statement, Survey
from ontogap.writing.style import Style
from ontogap.writing.terms import Term, candidate_key
from ontogap.writing.workspace import Workspace
from ontogap_client.records.changes import Authoring

_DIALECTS: dict[Syntax, type[Dialect]] = {
    "RDF/XML": RdfXml,
    "Turtle": Turtle,
    "N-Triples": NTriples,
    "OWL/XML": OwlXml,
    "functional syntax": Functional,
    "Manchester syntax": Manchester,
    "OBO": Obo,
}
_STRUCTURAL = ("OWL/XML", "functional syntax", "Manchester syntax")


class Rewritten(NamedTuple):
    file: OntologyFile
    diff: str


def rewrite(
    workspace: Workspace, terms: Sequence[Term], withdrawn: Sequence[Term], authoring: Authoring
) -> Rewritten:
    document = workspace.document
    if not terms and not withdrawn:
        return Rewritten(document.file, "")
    subjects = {iri for term in (*terms, *withdrawn) for iri in (term.iri, term.target) if iri}
    before = workspace.survey(document.file, subjects)
    style = workspace.style(subjects, authoring, None if workspace.is_module else before)
    dialect = _DIALECTS[document.file.syntax](document)
    draft = Draft(dialect)

    frames = [style.frame(term) for term in terms]
    declarations = _declarations(workspace, terms, frames, style, before)
    for frame in declarations:
        draft.add(frame, candidate_key(frame.subject) if frame.subject.startswith(NAMESPACE) else "")
    for term, frame in zip(terms, frames, strict=True):
        if term.confirms:
            _take_out(draft, term, document.name, frame)
        else:
            draft.add(frame, term.key if term.is_candidate else "")
    for term in withdrawn:
        _take_out(draft, term, document.name)
    gone = {term.confirms for term in terms} | {term.key for term in withdrawn}
    if not any(term.is_candidate and term.key not in gone for term in (*terms, *workspace.candidates)):
        for mark in (CANDIDATE_CONFIDENCE, *CANDIDATE_SYNONYMS):
            draft.remove(candidate_key(mark))

    file = document.with_text(edited(document.text, draft.edits))
    expected = {statement for frame in (*declarations, *frames) for statement in dialect.statements(frame)}
    try:
        after = workspace.survey(file, subjects)
    except InputError as error:
        raise _not_as_meant(document.name) from error
    replaced = {term.iri for term in terms if term.confirms} | {term.iri for term in withdrawn}
    if not _is_as_meant(before, after, expected, replaced):
        raise _not_as_meant(document.name)
    remaining = {statement.subject for statement in after.about}
    if orphaned := [term for term in withdrawn if term.kind == "class" and term.iri in remaining]:
        raise edited_by_hand(orphaned[0], document.name)
    return Rewritten(file, unified_diff(document.text, draft.edits, document.name))


def _take_out(draft: Draft, term: Term, name: str, replacement: Frame | None = None) -> None:
    key = term.confirms or term.key
    if not draft.remove(key, replacement):
        raise (edited_by_hand if draft.is_marked(key) else saved_again)(term, name)


def _declarations(
    workspace: Workspace, terms: Sequence[Term], frames: Sequence[Frame], style: Style, before: Survey
) -> list[Frame]:
    """What OWL wants declared, and the file has neither declared nor been using without."""
    syntax = workspace.document.file.syntax
    declared = {statement.subject for statement in before.about if statement.predicate == TYPE}
    needed: dict[URIRef, URIRef] = {}
    if syntax in _STRUCTURAL or (style.type == OWL.Class and syntax != "OBO"):
        for term, frame in zip(terms, frames, strict=True):
            for fact in (*frame.facts, *(note for each in frame.facts for note in each.notes)):
                iri = str(fact.predicate)
                is_known = (
                    iri.startswith(str(RDFS)) or style.uses(iri) or iri in workspace.ontology.properties
                )
                if iri.startswith(NAMESPACE) or not (is_known or term.is_candidate):
                    needed[fact.predicate] = OWL.ObjectProperty if fact.is_link else OWL.AnnotationProperty
    if workspace.is_module:
        declared |= {term.iri for term in terms if term.kind == "class"}
        needed |= {URIRef(term.target): style.type for term in terms if term.target}
    return [Frame(iri, kind) for iri, kind in needed.items() if str(iri) not in declared]


def _is_as_meant(before: Survey, after: Survey, expected: set[Statement], replaced: set[str]) -> bool:
    # A parser may infer a type, such as that of a property from its use.
    unexpected = {each for each in after.about - before.about - expected if each.predicate != TYPE}
    lost = {each for each in before.about - after.about if not each.subject.startswith(NAMESPACE)}
    return (
        before.others == after.others
        and expected <= after.about
        and not unexpected
        and all(each.subject in replaced for each in lost)
    )


def _not_as_meant(name: str) -> WriteError:
    return WriteError(
        f"{name} was not changed: with the new lines, it would not have been read as intended. "
        "Save it once with an ontology editor and try again, or use `ontogap export`."
    )
