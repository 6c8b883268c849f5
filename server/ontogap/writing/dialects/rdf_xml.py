"""RDF/XML."""

import re

from rdflib import RDF, XSD, BNode, Literal
from rdflib.namespace import split_uri

from ontogap.writing.dialects.base import abbreviate
from ontogap.writing.dialects.xml import Xml
from ontogap.writing.document import Document
from ontogap.writing.frames import Fact, Frame, with_axioms


class RdfXml(Xml):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        if self.root.tag.rpartition(":")[2] != "RDF":
            raise self.unwritable("its root element is not rdf:RDF")
        self._prefixes = {
            name.partition(":")[2]: namespace
            for name, namespace in self.root.attributes.items()
            if name.partition(":")[0] == "xmlns" and namespace
        }
        self._entities = {
            name.decode(): namespace.decode()
            for name, namespace in self.root.entities.items()
            if namespace and self.text.find(f'="&{name.decode()};', self.start) > 0
        }

    def lines(self, frame: Frame) -> list[str]:
        return [self.margin + line for part in with_axioms(frame) for line in self._node(part)]

    def reference(self, iri: str) -> str:
        split = abbreviate(iri, self._entities)
        return f"&{split[0]};{split[1]}" if split else super().reference(iri)

    def _node(self, frame: Frame) -> list[str]:
        declared: dict[str, str] = {}
        tag = self._name(frame.type if frame.is_new else f"{RDF}Description", declared)
        about = {}
        if not isinstance(frame.subject, BNode):
            about[self._attribute("about", declared)] = self.reference(frame.subject)
        content = [line for fact in frame.facts for line in self._property(fact, declared)]
        namespaces = {f"xmlns:{prefix}": self.escaped(namespace) for prefix, namespace in declared.items()}
        return self.element(tag, about | namespaces, content)

    def _property(self, fact: Fact, declared: dict[str, str]) -> list[str]:
        tag, value = self._name(fact.predicate, declared), fact.value
        if not isinstance(value, Literal):
            return self.element(tag, {self._attribute("resource", declared): self.reference(value)})
        attributes = {}
        if value.language:
            attributes["xml:lang"] = value.language
        elif (
            value.datatype or "xml:lang" in self.root.attributes
        ):  # A datatype keeps the root's language out.
            attributes[self._attribute("datatype", declared)] = self.reference(value.datatype or XSD.string)
        return self.element(tag, attributes, self.escaped(value))

    def _attribute(self, name: str, declared: dict[str, str]) -> str:
        return self._name(f"{RDF}{name}", declared, needs_prefix=True)

    def _name(self, iri: str, declared: dict[str, str], needs_prefix: bool = False) -> str:
        """The qualified name. A namespace that the root lacks is added to `declared`."""
        known = {
            prefix: ns for prefix, ns in (self._prefixes | declared).items() if prefix or not needs_prefix
        }
        if split := abbreviate(iri, known):
            return ":".join(split).lstrip(":")
        namespace, local = split_uri(iri)
        prefix = _prefix_for(namespace)
        while known.get(prefix, namespace) != namespace:
            prefix += "_"
        declared[prefix] = namespace
        return f"{prefix}:{local}"


def _prefix_for(namespace: str) -> str:
    last_word = ["ns", *re.findall(r"[A-Za-z]+", namespace)][-1]
    return {"core": "skos", "terms": "dcterms", "schema": "rdfs", "ns": "rdf"}.get(last_word, last_word)
