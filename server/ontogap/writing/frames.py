"""New statements, before any syntax is chosen for them."""

from typing import NamedTuple

from rdflib import OWL, RDF, BNode, Literal, Namespace, URIRef

from ontogap.cache import digest
from ontogap.ontology import vocabulary

OBO_IN_OWL = Namespace(vocabulary.OBO_IN_OWL)

Value = URIRef | Literal


class Fact(NamedTuple):
    predicate: URIRef
    value: Value
    notes: tuple["Fact", ...] = ()
    """Annotations on the statement itself."""
    is_link: bool = False
    """The predicate is an object property, which OWL's own syntaxes tell from an annotation."""
    remark: str = ""
    """The label of the value, for syntaxes that show it in a comment."""


class Frame(NamedTuple):
    """What is said about one subject."""

    subject: URIRef | BNode
    type: URIRef
    facts: tuple[Fact, ...] = ()
    is_new: bool = True
    """False when the subject is declared already, so that its type is not stated again."""


def with_axioms(frame: Frame) -> list[Frame]:
    """The frame, then its notes as RDF states them."""
    axioms = [
        Frame(
            BNode("ontogap" + digest(frame.subject, fact.predicate, fact.value)[:12]),
            OWL.Axiom,
            (
                Fact(OWL.annotatedSource, URIRef(frame.subject)),
                Fact(OWL.annotatedProperty, fact.predicate),
                Fact(OWL.annotatedTarget, fact.value),
                *fact.notes,
            ),
        )
        for fact in frame.facts
        if fact.notes
    ]
    return [frame, *axioms]


def typed_facts(frame: Frame) -> tuple[Fact, ...]:
    return (Fact(RDF.type, frame.type), *frame.facts) if frame.is_new else frame.facts
