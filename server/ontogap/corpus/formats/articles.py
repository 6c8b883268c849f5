"""XML: JATS articles, PubMed records, and the text of any other kind."""

import re
from html import escape
from html.entities import html5

from ontogap.corpus.formats.elements import Element, prose, tag_of
from ontogap.corpus.formats.pages import html_text
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.xmltext import find_root, parse_xml, plain_xml

_NOT_PROSE = {"RDF", "Ontology", "catalog", "svg"}
_JATS_PARTS = (
    "{*}front//{*}title-group/{*}article-title",
    "{*}front//{*}abstract",
    "{*}body",
    "{*}floats-group",
)
_JATS_BLOCKS = {
    *("attrib", "break", "caption", "def", "disp-formula", "disp-quote", "fig", "label", "list-item"),
    *("p", "sec", "subtitle", "table-wrap", "td", "term", "th", "title"),
}
_JATS_SKIPPED = {"code", "disp-formula", "label", "math", "object-id", "ref-list", "tex-math"}
_PUBMED_RECORDS = ("PubmedArticle", "PubmedBookArticle")
_PUBMED_PARTS = (".//ArticleTitle", ".//Abstract/AbstractText")
_ENTITY = re.compile(rb"&([A-Za-z]\w*;)")


def xml_documents(name: str, xml: str) -> list[Document]:
    data = xml.encode()
    kind = find_root(name, data).local_name
    if kind.lower() == "html":
        return [Document(name, html_text(name, xml))]
    if kind in _NOT_PROSE:
        raise InputError(f"{name}: this XML (<{kind}>) is not prose. Keep it apart from the texts.")
    root = parse_xml(name, _ENTITY.sub(_as_character, plain_xml(name, data)))
    if records := list(root.iter(*_PUBMED_RECORDS)):
        return _named(name, [(record.findtext(".//PMID"), _pubmed_text(record)) for record in records])
    if articles := [article for article in root.iter("{*}article") if article.find("{*}front") is not None]:
        return _named(
            name, [(article.findtext(".//{*}article-id"), _jats_text(article)) for article in articles]
        )
    mixed = {element for element in root.iter() if _has_own_text(element)}
    return [Document(name, prose([root], lambda element: element.getparent() not in mixed, lambda _: False))]


def _as_character(reference: re.Match[bytes]) -> bytes:
    """Articles use HTML's names for characters, from a DTD that is never fetched."""
    character = html5.get(reference[1].decode())
    return escape(character).encode() if character else reference[0]


def _named(name: str, records: list[tuple[str | None, str]]) -> list[Document]:
    if len(records) == 1:
        return [Document(name, records[0][1])]
    return [Document(f"{name}#{(key or '').strip() or n}", text) for n, (key, text) in enumerate(records, 1)]


def _pubmed_text(record: Element) -> str:
    parts = (part for path in _PUBMED_PARTS for part in record.iterfind(path))
    return prose(parts, lambda _: False, lambda element: tag_of(element) == "math")


def _jats_text(article: Element) -> str:
    parts = (part for path in _JATS_PARTS for part in article.iterfind(path))
    return prose(parts, lambda element: tag_of(element) in _JATS_BLOCKS, _is_skipped_in_jats)


def _is_skipped_in_jats(element: Element) -> bool:
    return tag_of(element) in _JATS_SKIPPED or element.get("ref-type") in ("bibr", "fn", "table-fn")


def _has_own_text(element: Element) -> bool:
    return any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))
