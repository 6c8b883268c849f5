"""Compact identifiers, for the formats that take no full IRIs."""

import re
from collections.abc import Iterable

from ontogap.ontology.lookup import short_id

_OBO_ID = re.compile(r"(http://purl\.obolibrary\.org/obo/([A-Za-z][A-Za-z0-9]*)_)[^/#]+")
_BUILT_IN = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "semapv": "https://w3id.org/semapv/vocab/",
    "sssom": "https://w3id.org/sssom/",
    "linkml": "https://w3id.org/linkml/",
}


class Curies:
    """A prefix for each namespace among some IRIs: its OBO ID space, or else its last word."""

    def __init__(self, iris: Iterable[str]) -> None:
        self._prefixes = {namespace: prefix for prefix, namespace in _BUILT_IN.items()}
        self.used: dict[str, str] = {}
        for namespace, wanted in sorted(set(map(_namespace, iris))):
            prefix, number = self._prefixes.get(namespace, wanted), 1
            while namespace not in self._prefixes and prefix in self._prefixes.values():
                number += 1
                prefix = f"{wanted}{number}"
            self._prefixes[namespace] = prefix
            self.used[prefix] = namespace

    def __getitem__(self, iri: str) -> str:
        namespace, _ = _namespace(iri)
        return f"{self._prefixes[namespace]}:{iri.removeprefix(namespace)}"


def telling_id(iri: str, label: str) -> str:
    """The class's short ID, or nothing where that only repeats its label."""
    identifier, words = (re.sub(r"[\s_]", "", text).casefold() for text in (short_id(iri), label))
    return "" if identifier == words else short_id(iri)


def _namespace(iri: str) -> tuple[str, str]:
    if obo := _OBO_ID.fullmatch(iri):
        return obo[1], obo[2]
    namespace = iri[: max(map(iri[:-1].rfind, "#/:")) + 1]
    words = re.findall(r"[A-Za-z][A-Za-z0-9]*", re.sub(r"\.\w+(?=[#/]$)", "", namespace))
    return namespace, words[-1].lower() if words else "ns"
