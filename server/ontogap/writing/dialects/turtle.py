"""Turtle and N-Triples."""

import json
import re
from collections import deque

import pyoxigraph
from rdflib import RDF, XSD, BNode, Literal

from ontogap.writing.dialects.base import Dialect, prefixed_name, punctuated, suffix
from ontogap.writing.document import Document
from ontogap.writing.frames import Frame, Value, typed_facts, with_axioms

_NEIGHBOUR = re.compile(
    r"^(?P<subject>[^\s#@\[]+)(?P<gap>\s+)(?P<verb>a|rdf:type) +\S*(?:Class|Concept)>?(?P<space> ?);"
    r"[ \t]*\r?\n(?P<indent>[ \t]+)",
    re.MULTILINE,
)
_USUAL = ":Class a owl:Class ;\n    "
_STOP_ON_ITS_OWN_LINE = re.compile(r";[ \t]*\r?\n([ \t]*)\.\s")


class NTriples(Dialect):
    def lines(self, frame: Frame) -> list[str]:
        return [
            f"{self.term(part.subject)} {self.term(fact.predicate)} {self.term(fact.value)} ."
            for part in with_axioms(frame)
            for fact in typed_facts(part)
        ]

    def stands_apart(self, frame: Frame) -> bool:
        return False

    def term(self, value: Value | BNode) -> str:
        if isinstance(value, Literal):
            # Every escape of JSON is also one of Turtle's, and keeps the string on one line.
            return json.dumps(str(value), ensure_ascii=False) + suffix(value, self.term)
        return value.n3() if isinstance(value, BNode) else self.name(value)

    def name(self, iri: str) -> str:
        return f"<{self.document.relative(iri)}>"


class Turtle(NTriples):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        parser = pyoxigraph.parse(
            self.text, pyoxigraph.RdfFormat.TURTLE, base_iri=document.file.base_iri, lenient=True
        )
        deque(parser, maxlen=0)  # A prefix may be declared again, and only the last one holds at the end.
        self._prefixes = parser.prefixes
        self._model = next(filter(None, map(_NEIGHBOUR.search, (self.text, _USUAL))))
        self._lone_stop = _STOP_ON_ITS_OWN_LINE.search(self.text)

    def lines(self, frame: Frame) -> list[str]:
        subject, *axioms = with_axioms(frame)
        return self._statement(subject) + [line for axiom in axioms for line in ("", *self._statement(axiom))]

    def stands_apart(self, frame: Frame) -> bool:
        return True

    def term(self, value: Value | BNode) -> str:
        is_decimal = isinstance(value, Literal) and value.datatype == XSD.decimal
        return str(value) if is_decimal else super().term(value)

    def name(self, iri: str) -> str:
        return prefixed_name(iri, self._prefixes) or super().name(iri)

    def _statement(self, frame: Frame) -> list[str]:
        model = self._model
        subject = "[]" if isinstance(frame.subject, BNode) else self.name(frame.subject)
        is_aligned = model["gap"] == " " and len(model["indent"]) == len(model["subject"]) + 1
        indent = " " * (len(subject) + 1) if is_aligned else model["indent"]
        pairs = [
            f"{indent}{self._verb(fact.predicate)} {self.term(fact.value)}" for fact in typed_facts(frame)
        ]
        semicolon = model["space"] + ";"
        if self._lone_stop:
            lines = [*punctuated(pairs, semicolon, semicolon), self._lone_stop[1] + "."]
        else:
            lines = punctuated(pairs, semicolon, " .")
        return [subject, *lines] if "\n" in model["gap"] else [f"{subject} {lines[0].lstrip()}", *lines[1:]]

    def _verb(self, predicate: Value) -> str:
        return "a" if predicate == RDF.type and self._model["verb"] == "a" else self.name(predicate)
