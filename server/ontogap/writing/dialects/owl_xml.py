"""OWL/XML."""

import re
from html import unescape

from rdflib import Literal

from ontogap.writing.dialects.axioms import Construct, Entity, axioms
from ontogap.writing.dialects.base import prefixed_name
from ontogap.writing.dialects.xml import Xml
from ontogap.writing.document import Document
from ontogap.writing.frames import Frame, Value

_PREFIX = re.compile(r'<!--.*?-->|<(?:\w+:)?Prefix\s+name="([^"]+)"\s+IRI="([^"]+)"', re.DOTALL)


class OwlXml(Xml):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._owl = self.root.tag.removesuffix("Ontology")
        self._prefixes = {name: unescape(iri) for name, iri in _PREFIX.findall(self.text) if name}

    def lines(self, frame: Frame) -> list[str]:
        return [self.margin + line for axiom in axioms(frame) for line in self._spell(axiom)]

    def stands_apart(self, frame: Frame) -> bool:
        return False

    def _spell(self, part: Construct | Entity | Value) -> list[str]:
        if isinstance(part, Construct):
            content = [line for inner in part.parts for line in self._spell(inner)]
            return self.element(self._owl + part.name, None, content)
        if isinstance(part, Literal):
            attributes = {"xml:lang": part.language, "datatypeIRI": part.datatype}
            given = {name: str(value) for name, value in attributes.items() if value}
            return self.element(f"{self._owl}Literal", given, self.escaped(part))
        iri = part.iri if isinstance(part, Entity) else part
        short = prefixed_name(iri, self._prefixes)
        name = short or self.reference(iri)
        if isinstance(part, Entity):
            return self.element(self._owl + part.kind, {"abbreviatedIRI" if short else "IRI": name})
        return self.element(self._owl + ("AbbreviatedIRI" if short else "IRI"), None, name)
