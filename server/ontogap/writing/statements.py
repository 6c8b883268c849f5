"""What a file states, in a form that shows whether a write did just what was meant."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from ontogap.ontology.reading.obo import obo_ids
from ontogap.ontology.reading.stanzas import read_stanzas, unquoted
from ontogap.ontology.reading.triples import read_triples
from ontogap.ontology.syntax import OntologyFile
from ontogap.ontology.vocabulary import OBO_IN_OWL, OWL, RDF, RDFS, SKOS
from ontogap.run import Run

TYPE = f"{RDF}type"
PROPERTY_TYPES = (f"{OWL}AnnotationProperty", f"{OWL}ObjectProperty", f"{OWL}DatatypeProperty")
OBO_NAMESPACE = f"{OBO_IN_OWL}hasOBONamespace"
SHARED = (f"{SKOS}inScheme", f"{RDFS}isDefinedBy", OBO_NAMESPACE)
"""Predicates whose value a class shares with its neighbours."""

_STANZAS_PER_REPORT = 5000


class Statement(NamedTuple):
    """A triple without blank nodes, or a clause of an OBO stanza with its tag for a predicate."""

    subject: str
    predicate: str
    value: str
    language: str = ""


@dataclass
class Survey:
    about: set[Statement] = field(default_factory=set)
    """The statements about the subjects in question, and the declarations of properties."""
    others: set[int] = field(default_factory=set)
    """A hash of each other statement."""
    usage: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often classes have each predicate, with each language, or each value where few are possible."""


def survey(file: OntologyFile, subjects: Collection[str], classes: Collection[str], run: Run) -> Survey:
    found = Survey()
    for statement in _clauses(file, run) if file.syntax == "OBO" else _triples(file, run):
        subject, predicate, value, language = statement
        if subject in subjects or (predicate == TYPE and value in PROPERTY_TYPES):
            found.about.add(Statement(*statement))
        else:
            found.others.add(hash(statement))
        if subject in classes:
            found.usage[predicate, value if predicate == TYPE or predicate in SHARED else language] += 1
    return found


def clause_statement(subject: str, tag: str, value: str) -> tuple[str, str, str, str]:
    if tag == "namespace":
        return subject, OBO_NAMESPACE, unquoted(value), ""
    return subject, tag, value, ""


def _triples(file: OntologyFile, run: Run) -> Iterator[tuple[str, str, str, str]]:
    for quad in read_triples(file, lambda done, total: run.progress("Checking the file", done, total)):
        subject, value = quad.subject, quad.object
        if isinstance(subject, NamedNode):
            if isinstance(value, Literal):
                yield subject.value, quad.predicate.value, value.value, (value.language or "").lower()
            elif isinstance(value, NamedNode):
                yield subject.value, quad.predicate.value, value.value, ""


def _clauses(file: OntologyFile, run: Run) -> Iterator[tuple[str, str, str, str]]:
    text = file.text
    ids, lines = obo_ids(text), text.count("\n") + 1
    for count, stanza in enumerate(read_stanzas(text)):
        subject = next(
            (
                ids[value.split()[0].partition("!")[0]]
                for tag, value, _ in stanza.clauses
                if tag == "id" and value
            ),
            "",
        )
        for tag, value, _ in stanza.clauses:
            yield clause_statement(subject, tag, value)
        if count % _STANZAS_PER_REPORT == 0:
            run.progress("Checking the file", min(stanza.line, lines), lines)
