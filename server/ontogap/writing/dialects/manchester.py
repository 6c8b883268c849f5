"""Manchester syntax."""

import re

from rdflib import RDFS, Literal

from ontogap.writing.dialects.axioms import entity_of
from ontogap.writing.dialects.base import Dialect, owl_quoted, prefixed_name, punctuated, suffix
from ontogap.writing.dialects.functional import leading_prefixes
from ontogap.writing.document import Document
from ontogap.writing.frames import Fact, Frame, Value

_PREFIX = re.compile(r"\s+|#[^\r\n]*|Prefix:\s*([^\s:]*):\s*<([^>]*)>")
_SECTION = re.compile(r"^([ \t]+)SubClassOf:", re.MULTILINE)


class Manchester(Dialect):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._prefixes = leading_prefixes(_PREFIX, self.text)
        self._indent = section[1] if (section := _SECTION.search(self.text)) else "    "
        self._uses_bare_names = bool(re.search(r"^Class: \w+\s", self.text, re.MULTILINE))

    def lines(self, frame: Frame) -> list[str]:
        kind = entity_of(frame).kind.removeprefix("Named")
        sections: dict[str, list[str]] = {"Annotations": [], "SubClassOf": [], "Types": [], "Facts": []}
        if kind == "Individual" and frame.is_new:
            sections["Types"].append(self._name(frame.type))
        for fact in frame.facts:
            if fact.predicate == RDFS.subClassOf:
                sections["SubClassOf"].append(self._name(fact.value))
            else:
                sections["Facts" if fact.is_link else "Annotations"].append(self._pair(fact))
        lines = [f"{kind}: {self._name(frame.subject)}"]
        for heading, items in sections.items():
            if items:
                lines += ["", f"{self._indent}{heading}:"]
                lines += [self._indent * 2 + item for item in punctuated(items, ",")]
        return lines

    def _pair(self, fact: Fact) -> str:
        notes = f"Annotations: {', '.join(map(self._pair, fact.notes))} " if fact.notes else ""
        return f"{notes}{self._name(fact.predicate)} {self._value(fact.value)}"

    def _value(self, value: Value) -> str:
        if isinstance(value, Literal):
            return owl_quoted(str(value)) + suffix(value, self._name)
        return self._name(value)

    def _name(self, iri: str) -> str:
        name = prefixed_name(iri, self._prefixes) or f"<{iri}>"
        cannot_be_keyword = any(map(str.isdigit, name))
        return name.removeprefix(":") if self._uses_bare_names and cannot_be_keyword else name
