"""Protégé's catalog-v001.xml, which maps the IRIs of imports to files."""

import posixpath
import re
from urllib.parse import unquote

from lxml import etree

from ontogap.files import decode
from ontogap.xmltext import XML_BASE, parse_xml, plain_xml

CATALOG = "catalog-v001.xml"


class Catalog:
    """The entries `uri` and `rewriteURI`, with locations relative to the catalog's folder."""

    def __init__(self) -> None:
        self._locations: dict[str, str] = {}
        self._rewrites: dict[str, str] = {}

    def read(self, name: str, data: bytes) -> None:
        self._add(parse_xml(name, plain_xml(name, decode(data, name).encode())), "")

    def location(self, iri: str) -> str | None:
        """The path for an import, or None if the catalog has none, or only an address on the network."""
        for start in sorted(self._rewrites, key=len, reverse=True):
            if iri not in self._locations and iri.startswith(start):
                return local_path(self._rewrites[start] + iri.removeprefix(start))
        return local_path(self._locations.get(iri, ""))

    def _add(self, element: etree._Element, base: str) -> None:
        base = _joined(base, element.get(XML_BASE, ""))
        if iri := element.get("name"):
            self._locations.setdefault(iri, _joined(base, element.get("uri", "")))
        elif start := element.get("uriStartString"):
            self._rewrites.setdefault(start, _joined(base, element.get("rewritePrefix", "")))
        for child in element:
            self._add(child, base)


def local_path(location: str) -> str | None:
    """A relative reference or a `file:` IRI as a path. None for anything that leads to another machine."""
    path = unquote(re.sub(r"^file:(//(localhost)?(?=/))?", "", location)).replace("\\", "/")
    if not path or re.match(r"//|[A-Za-z][\w+.-]+:", path) or "\0" in path:
        return None
    return re.sub(r"^/(?=[A-Za-z]:)", "", path)


def _joined(base: str, location: str) -> str:
    if not location or ":" in location:
        return location or base
    return posixpath.join(posixpath.dirname(base), location)
