"""OBO."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rdflib import RDFS, Literal

from ontogap.ontology.reading.obo import obo_ids
from ontogap.ontology.vocabulary import DEFINITION, OBO, OBO_SYNONYMS, XSD
from ontogap.writing.dialects.base import Dialect, end_of_content
from ontogap.writing.document import Document
from ontogap.writing.frames import OBO_IN_OWL, Fact, Frame, Value
from ontogap.writing.statements import OBO_NAMESPACE, Statement, clause_statement

_SCOPES = {iri: scope.upper() for scope, iri in OBO_SYNONYMS.items()}
_HEADING = re.compile(r"(?<![^\r\n])[ \t]*\[(\w+)\]")
_CLAUSE = re.compile(r"(?<![^\r\n])[ \t]*([\w-]+)[ \t]*:[ \t]*([^\s!]*)[^\r\n]*")
_NOT_A_COMMENT = re.compile(r"(?<![^\r\n])[ \t]*[^\s!][^\r\n]*")
_CLAUSE_FOLLOWS = re.compile(r"(?:\s|![^\r\n]*)*+[^\[]")
_BEFORE_SYNONYMS = {"id", "name", "namespace", "alt_id", "def", "comment", "subset", "synonym"}
_IN_TEXT = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"})
_IN_NAME = _IN_TEXT | str.maketrans({mark: f"\\{mark}" for mark in "!{}"})
_IN_XREF = _IN_NAME | str.maketrans({mark: f"\\{mark}" for mark in ",[]"})


class _Stanza(NamedTuple):
    id: str
    start: int
    end: int


class Obo(Dialect):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._ids = obo_ids(self.text)
        headings = list(_HEADING.finditer(self.text))
        ends = [heading.start() for heading in headings] + [len(self.text)]
        self._header = _Stanza("", 0, ends[0])
        self._stanzas: dict[str, _Stanza] = {}
        for heading, end in zip(headings, ends[1:], strict=True):
            unnamed = _Stanza("", heading.end(), end)
            if heading[1] == "Term" and (identifier := self._value(unnamed, "id")):
                self._stanzas.setdefault(self._ids[identifier], unnamed._replace(id=identifier))

    def lines(self, frame: Frame) -> list[str]:
        return ["[Term]"] * self.stands_apart(frame) + [
            f"{tag}: {value}" for tag, value in self._clauses(frame)
        ]

    def statements(self, frame: Frame) -> set[Statement]:
        return {Statement(*clause_statement(str(frame.subject), *clause)) for clause in self._clauses(frame)}

    def position(self, frame: Frame) -> int:
        if home := self._home(frame):
            return [clause.end() for clause in self._matches(home) if clause[1] in _BEFORE_SYNONYMS][-1]
        # Editors keep stanzas in the order of their IDs.
        identifier = self._id(frame.subject)
        earlier = (stanza for stanza in self._stanzas.values() if stanza.id <= identifier)
        before = max(earlier, default=self._header)
        lines = _NOT_A_COMMENT.finditer(self.text, before.start, before.end)
        return max((line.end() for line in lines), default=end_of_content(self.text, len(self.text)))

    def comment(self, remark: str) -> str:
        return f"! {remark}"

    def stands_apart(self, frame: Frame) -> bool:
        return not self._home(frame)

    def is_continued(self, start: int, end: int) -> bool:
        return bool(_HEADING.search(self.text, start, end) and _CLAUSE_FOLLOWS.match(self.text, end))

    def _home(self, frame: Frame) -> _Stanza | None:
        """The stanza that the frame joins. One without a name may be a candidate's, which must stay whole."""
        stanza = None if frame.is_new else self._stanzas.get(str(frame.subject))
        return stanza if stanza and self._value(stanza, "name") else None

    def _matches(self, stanza: _Stanza) -> Iterator[re.Match[str]]:
        return _CLAUSE.finditer(self.text, stanza.start, stanza.end)

    def _value(self, stanza: _Stanza, tag: str) -> str:
        return next((clause[2] for clause in self._matches(stanza) if clause[1] == tag), "")

    def _clauses(self, frame: Frame) -> list[tuple[str, str]]:
        clauses = [self._clause(fact) for fact in frame.facts]
        return clauses if self._home(frame) else [("id", self._id(frame.subject)), *clauses]

    def _clause(self, fact: Fact) -> tuple[str, str]:
        predicate, value = str(fact.predicate), fact.value
        if fact.predicate == RDFS.label:
            return "name", value.translate(_IN_NAME)
        if fact.predicate == RDFS.subClassOf:
            return "is_a", f"{self._id(value)} ! {' '.join(fact.remark.split())}".rstrip()
        if predicate == OBO_NAMESPACE:
            return "namespace", value.translate(_IN_NAME)
        if fact.predicate == OBO_IN_OWL.creation_date:
            return "creation_date", str(value)
        if predicate == DEFINITION:
            xrefs = ", ".join(note.value.translate(_IN_XREF) for note in fact.notes)
            return "def", f"{_quoted(value)} [{xrefs}]"
        if predicate in _SCOPES:
            return "synonym", f"{_quoted(value)} {_SCOPES[predicate]} []"
        qualifiers = "".join(f" {{{note.predicate}={_quoted(note.value)}}}" for note in fact.notes)
        # A prefix that the reader assumes, such as dcterms, may mean something else to other tools.
        name = self._id(predicate) if predicate.startswith(OBO) else predicate
        return "property_value", f"{name} {self._typed(value)}{qualifiers}"

    def _typed(self, value: Value) -> str:
        if not isinstance(value, Literal):
            return value.translate(_IN_NAME)
        return f"{_quoted(value)} xsd:{(value.datatype or 'string').removeprefix(XSD)}"

    def _id(self, iri: str) -> str:
        stanza = self._stanzas.get(str(iri))
        return stanza.id if stanza else self._ids.identifier(str(iri))


def _quoted(text: str) -> str:
    return f'"{text.translate(_IN_TEXT)}"'
