"""One ontology file: unpacked, decoded, and its syntax told from its content."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal
from urllib.parse import quote

from ontogap.errors import InputError
from ontogap.limits import gunzip, is_gzip
from ontogap.xmltext import declared_encoding, find_root

Syntax = Literal[
    "RDF/XML",
    "Turtle",
    "N-Triples",
    "JSON-LD",
    "OWL/XML",
    "functional syntax",
    "Manchester syntax",
    "OBO",
    "OBO Graphs JSON",
]

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_SAMPLE = 1 << 16
_COMMENTS = re.compile(rb"(?:\s+|[#!][^\r\n]*)*+")
_WEB_PAGE = re.compile(rb"(?:<[?!][^>]*>\s*)*?<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE)
_XML = re.compile(rb"<[?!]|<[\w.:-]+\s[^<>]*=|<[\w.-]+>\s*<[\w.-]+[\s>][^<]*</")
_TRIPLE = re.compile(rb'(?:<\w+:[^<>\s]*>|_:\S+)\s*<\w+:[^<>\s]*>\s*(?:<\w+:|_:|").*\.\s*(?:#.*)?')
_OPENINGS: dict[Syntax, re.Pattern[bytes]] = {
    "functional syntax": re.compile(rb"(?:Prefix|Ontology)\s*\("),
    "Manchester syntax": re.compile(rb"(?:Prefix|Ontology|Class):(?:\s|<)"),
    "OBO": re.compile(
        rb"\[(?:Term|Typedef|Instance)]|format-version:|[\w-]+: [^\n]*\n(?s:.*?)^\[(?:Term|Typedef)]", re.M
    ),
    "JSON-LD": re.compile(rb"\{|\[\s*\{"),
    "Turtle": re.compile(rb"@prefix|@base|(?i:prefix|base|version)\s+\S*[:<\"]|<|_:|\[|\(|[\w-]*:\S"),
}


@dataclass(frozen=True)
class OntologyFile:
    name: str
    """What messages call it."""
    syntax: Syntax
    utf8: bytes
    """The content in UTF-8, without a byte order mark and with its line ends untranslated."""
    encoding: str
    bom: bytes
    """`bom + text.encode(encoding)` gives back the bytes of the unpacked file."""
    gzipped: bool

    @property
    def text(self) -> str:
        return self.utf8.decode()

    @property
    def base_iri(self) -> str:
        """What relative IRIs resolve against. It leaves out the folder, so that results travel."""
        return "file:///" + quote(PurePath(self.name).name.removesuffix(".gz"), errors="replace")

    def invalid(self, reason: str) -> InputError:
        return InputError(
            f"{self.name}: this is not valid {self.syntax} ({' '.join(reason.split())[:300]}). "
            "Correct it, or save it again from your editor."
        )


def open_ontology_file(name: str, data: bytes) -> OntologyFile:
    content = gunzip(name, data)
    bom = next((mark for mark in _BYTE_ORDER_MARKS if content.startswith(mark)), b"")
    content = content[len(bom) :]
    encoding = _BYTE_ORDER_MARKS.get(bom) or _encoding(name, content)
    try:
        is_utf8 = encoding == "utf-8" and not bom  # Then it has been checked already.
        utf8 = content if is_utf8 else content.decode(encoding).encode()
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{name}: this is not valid {encoding} text. Save it as UTF-8.") from error
    return OntologyFile(name, _detect(name, utf8), utf8, encoding, bom, is_gzip(data))


def _encoding(name: str, content: bytes) -> str:
    declared = (declared_encoding(content) or "utf-8").lower()
    if not declared.startswith("utf"):
        return declared
    if b"\0" not in content[:_SAMPLE]:
        for encoding in ("utf-8", "cp1252"):  # In this order: most UTF-8 is valid Windows-1252 too.
            with suppress(UnicodeDecodeError):
                content.decode(encoding)
                return encoding
    raise InputError(f"{name}: this is not text in a known encoding. Give an OWL, RDF or OBO file.")


def _detect(name: str, utf8: bytes) -> Syntax:
    start = match.end() if (match := _COMMENTS.match(utf8)) else 0
    head = utf8[start : start + _SAMPLE]
    if not head:
        raise InputError(f"{name}: the file is empty. Give an ontology with at least one class.")
    if _WEB_PAGE.match(head):
        raise InputError(f"{name}: this is a web page, not an ontology. Download the raw file instead.")
    if head.startswith(b"version https://git-lfs"):
        raise InputError(f"{name}: this is a Git LFS pointer, not the ontology. Run `git lfs pull`.")
    if _XML.match(head):
        return _xml_syntax(name, utf8)
    syntax = next((syntax for syntax, opening in _OPENINGS.items() if opening.match(head)), None)
    if syntax is None:
        raise InputError(
            f"{name}: this is not an ontology in a known syntax. Save it as RDF/XML, Turtle, N-Triples, "
            "JSON-LD, OWL/XML, functional or Manchester syntax, OBO or OBO Graphs JSON."
        )
    if syntax == "JSON-LD" and re.search(rb'"graphs"\s*:\s*\[', head):
        return "OBO Graphs JSON"
    if syntax == "Turtle" and _is_one_triple_a_line(head):
        return "N-Triples"
    return syntax


def _is_one_triple_a_line(head: bytes) -> bool:
    lines = head.splitlines()[: -1 if len(head) == _SAMPLE else None]
    return all(_TRIPLE.fullmatch(line) for line in map(bytes.strip, lines) if line and line[:1] != b"#")


def _xml_syntax(name: str, utf8: bytes) -> Syntax:
    root = find_root(name, utf8)
    namespace = root.attributes.get(f"xmlns:{root.tag.rpartition(':')[0]}".rstrip(":"), "")
    is_rdf_node = any(key.endswith(":about") and key != "xmlns:about" for key in root.attributes)
    if root.local_name == "Ontology" and not is_rdf_node:
        return "OWL/XML"
    if root.local_name == "RDF" or is_rdf_node or namespace.endswith("owl#"):
        return "RDF/XML"
    raise InputError(f"{name}: this is XML (<{root.tag}>), but not RDF/XML or OWL/XML. Give an ontology.")
