"""A frame as OWL axioms. Functional syntax and OWL/XML spell out the same trees."""

from typing import NamedTuple

from rdflib import RDFS, SKOS, URIRef

from ontogap.writing.frames import Fact, Frame, Value


class Entity(NamedTuple):
    kind: str
    iri: str


class Construct(NamedTuple):
    name: str
    parts: tuple["Construct | Entity | Value", ...]


def entity_of(frame: Frame) -> Entity:
    kind = frame.type.fragment
    return Entity("NamedIndividual" if frame.type == SKOS.Concept else kind, frame.subject)


def axioms(frame: Frame) -> list[Construct]:
    entity = entity_of(frame)
    opening = []
    if frame.is_new:
        opening.append(Construct("Declaration", (entity,)))
        if entity.kind == "NamedIndividual":
            opening.append(Construct("ClassAssertion", (Entity("Class", frame.type), entity)))
    facts = sorted(frame.facts, key=lambda fact: fact.predicate == RDFS.subClassOf)
    return opening + [_axiom(entity, fact) for fact in facts]


def _axiom(entity: Entity, fact: Fact) -> Construct:
    if fact.predicate == RDFS.subClassOf:
        return Construct("SubClassOf", (entity, Entity("Class", fact.value)))
    if fact.is_link:
        link = (Entity("ObjectProperty", fact.predicate), entity, Entity("NamedIndividual", fact.value))
        return Construct("ObjectPropertyAssertion", link)
    notes = [Construct("Annotation", (_property(note), note.value)) for note in fact.notes]
    return Construct("AnnotationAssertion", (*notes, _property(fact), URIRef(entity.iri), fact.value))


def _property(fact: Fact) -> Entity:
    return Entity("AnnotationProperty", fact.predicate)
