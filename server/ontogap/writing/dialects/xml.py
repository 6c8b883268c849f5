"""What RDF/XML and OWL/XML share: the root element, indentation and escaping."""

import re
from collections.abc import Mapping
from xml.sax.saxutils import escape

from ontogap.errors import WriteError
from ontogap.writing.dialects.base import Dialect, end_of_content
from ontogap.writing.document import Document
from ontogap.writing.frames import Frame
from ontogap.xmltext import find_root

_INDENTED_ELEMENT = re.compile(r"^([ \t]*)<[A-Za-z][^<>]*[^/<>]>[ \t]*\r?\n\1([ \t]+)<", re.MULTILINE)


class Xml(Dialect):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.root = find_root(document.name, document.file.utf8)
        self._end = end_of_content(self.text, self._closing_tag())
        self.start = len(document.file.utf8[: self.root.start].decode())
        layout = _INDENTED_ELEMENT.search(self.text, self.text.find(">", self.start))
        self.margin, self.indent = layout.groups() if layout else ("    ", "    ")
        self._base = self.root.attributes.get("xml:base", "").partition("#")[0]
        self._uses_fragments = bool(self._base and re.search(r'(about|resource|IRI)="#', self.text))

    def position(self, frame: Frame) -> int:
        return self._end

    def comment(self, remark: str) -> str:
        return f"{self.margin}<!-- {remark} -->"

    def reference(self, iri: str) -> str:
        """The IRI, escaped, and as short as its neighbours."""
        if self._uses_fragments and iri.startswith(self._base + "#"):
            return self.escaped(iri.removeprefix(self._base))
        return self.escaped(self.document.relative(iri))

    def escaped(self, text: str) -> str:
        codec = self.document.file.encoding
        return escape(text, {"\n": "&#10;"}).encode(codec, "xmlcharrefreplace").decode(codec)

    def element(
        self, tag: str, attributes: Mapping[str, str] | None = None, content: str | list[str] = ""
    ) -> list[str]:
        """The lines of an element. Its attributes and content are already escaped."""
        quoted = {name: value.replace('"', "&quot;") for name, value in (attributes or {}).items()}
        opening = tag + "".join(f' {name}="{value}"' for name, value in quoted.items())
        if not content:
            return [f"<{opening}/>"]
        if isinstance(content, str):
            return [f"<{opening}>{content}</{tag}>"]
        return [f"<{opening}>", *(self.indent + line for line in content), f"</{tag}>"]

    def _closing_tag(self) -> int:
        """Only comments and processing instructions may follow the root, so it is found from the end."""
        end = self.text.rfind(">") + 1
        while self.text.endswith(("-->", "?>"), 0, end):
            opener = "<?" if self.text.endswith("?>", 0, end) else "<!--"
            end = self.text.rfind(">", 0, self.text.rfind(opener, 0, end - 3)) + 1
        start = self.text.rfind("<", 0, end)
        if not self.text.startswith(f"</{self.root.tag}", start):
            raise self.unwritable("its root element has no closing tag at the end of the file")
        return start

    def unwritable(self, cause: str) -> WriteError:
        return WriteError(
            f"{self.document.name} cannot take new terms: {cause}. Save it once with an ontology editor."
        )
