"""Word documents as they read with all tracked changes accepted, tables and footnotes included."""

import io

import docx
from lxml import etree

from ontogap.corpus.formats.elements import Element, prose, tag_of
from ontogap.errors import InputError

_NOTES = ("/word/footnotes.xml", "/word/endnotes.xml")
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A fallback repeats a text box for older programs.
_SKIPPED = {"Fallback", "del", "moveFrom", "oMath", "pPr"}


def word_text(name: str, data: bytes) -> str:
    try:
        main = docx.Document(io.BytesIO(data)).part
        parts = {str(part.partname): part for part in main.package.iter_parts()}
        parser = etree.XMLParser(resolve_entities=False, no_network=True)
        roots = [etree.fromstring(part.blob, parser) for part in (main, *map(parts.get, _NOTES)) if part]
    except Exception as error:  # The library passes on whatever its zip and XML parsers raise.
        raise InputError(f"{name}: this Word file is damaged. Save it again as .docx.") from error
    return prose(map(_visible_text_only, roots), lambda e: tag_of(e) == "p", lambda e: tag_of(e) in _SKIPPED)


def _visible_text_only(root: Element) -> Element:
    for element in root.iter("*"):
        tag = tag_of(element)
        element.text = element.text if tag == "t" else _CHARACTERS.get(tag)
        element.tail = None
    return root
