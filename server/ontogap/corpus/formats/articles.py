"""XML: JATS articles, PubMed records, and the text of any other kind."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from html.entities import html5
from itertools import chain, islice

from ontogap.corpus.formats.content import Text
from ontogap.corpus.formats.elements import Element, prose, tag_of
from ontogap.corpus.formats.pages import html_text
from ontogap.corpus.model import Document
from ontogap.errors import InputError
from ontogap.limits import MEGABYTE
from ontogap.xmltext import find_root, parse_xml, plain_xml, stream_xml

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
_PROLOG_OF_A_SET = re.compile(r"(?:\s|<[?!][^\[>]*>)*+(?=<(?:PubmedArticleSet|pmc-articleset)[\s>])")


def xml_documents(name: str, text: Text) -> Iterable[Document]:
    if prolog := _PROLOG_OF_A_SET.match(text.from_start().read(MEGABYTE)):
        return _named(name, stream_xml(name, _blocks(text, prolog[0]), (*_PUBMED_RECORDS, "{*}article")))
    xml = text.whole()
    data = xml.encode()
    kind = find_root(name, data).local_name
    if kind.lower() == "html":
        return [Document(name, html_text(name, xml))]
    if kind in _NOT_PROSE:
        raise InputError(f"{name}: this XML (<{kind}>) is not prose. Keep it apart from the texts.")
    root = parse_xml(name, _ENTITY.sub(_as_character, plain_xml(name, data)))
    if records := list(root.iter(*_PUBMED_RECORDS)):
        return _named(name, records)
    if articles := [article for article in root.iter("{*}article") if article.find("{*}front") is not None]:
        return _named(name, articles)
    mixed = {element for element in root.iter() if _has_own_text(element)}
    return [Document(name, prose([root], lambda element: element.getparent() not in mixed, lambda _: False))]


def _blocks(text: Text, prolog: str) -> Iterator[bytes]:
    """The XML after its prolog, cut where no entity is. Lines keep their numbers."""
    stream, rest = text.from_start(), ""
    yield b"\n" * stream.read(len(prolog)).count("\n")
    while block := stream.read(MEGABYTE):
        tags, end, after = block.rpartition(">")
        if end:
            yield _ENTITY.sub(_as_character, (rest + tags + end).encode())
            rest = ""
        rest += after
    yield rest.encode()


def _as_character(reference: re.Match[bytes]) -> bytes:
    """Articles use HTML's names for characters, from a DTD that is never fetched."""
    character = html5.get(reference[1].decode())
    return escape(character).encode() if character else reference[0]


def _named(name: str, elements: Iterable[Element]) -> Iterator[Document]:
    records = map(_key_and_text, elements)
    first = list(islice(records, 2))
    for number, (key, text) in enumerate(chain(first, records), 1):
        yield Document(name if len(first) == 1 else f"{name}#{(key or '').strip() or number}", text)


def _key_and_text(record: Element) -> tuple[str | None, str]:
    if record.tag in _PUBMED_RECORDS:
        return record.findtext(".//PMID"), _pubmed_text(record)
    return record.findtext(".//{*}article-id"), _jats_text(record)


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
