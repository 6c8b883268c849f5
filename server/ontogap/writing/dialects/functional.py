"""OWL functional syntax."""

import re

from rdflib import Literal

from ontogap.writing.dialects.axioms import Construct, Entity, axioms
from ontogap.writing.dialects.base import Dialect, end_of_content, owl_quoted, prefixed_name, suffix
from ontogap.writing.document import Document
from ontogap.writing.frames import Frame, Value

_PREFIX = re.compile(r"\s+|#[^\r\n]*|Prefix\s*\(\s*([^\s:]*):\s*=\s*<([^>]*)>\s*\)")
_UP_TO_LAST_PARENTHESIS = re.compile(
    r'(?:(?:[^"<#)]++|"(?:[^"\\]++|\\.)*+"|<[^>]*+>|#[^\r\n]*+)*+\))*+', re.S
)
_MARGIN = re.compile(r"^([ \t]*)(?:Declaration|SubClassOf)\(", re.MULTILINE)


class Functional(Dialect):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._prefixes = leading_prefixes(_PREFIX, self.text)
        body = _UP_TO_LAST_PARENTHESIS.match(self.text)
        self._end = end_of_content(self.text, body.end() - 1 if body else 0)
        self._margin = margin[1] if (margin := _MARGIN.search(self.text)) else ""

    def lines(self, frame: Frame) -> list[str]:
        return [self._margin + self._spell(axiom) for axiom in axioms(frame)]

    def position(self, frame: Frame) -> int:
        return self._end

    def comment(self, remark: str) -> str:
        return self._margin + super().comment(remark)

    def _spell(self, part: Construct | Entity | Value) -> str:
        if isinstance(part, Construct):
            inner = " ".join(map(self._spell, part.parts))
            if part.name == "Declaration" and isinstance(entity := part.parts[0], Entity):
                inner = f"{entity.kind}({inner})"
            return f"{part.name}({inner})"
        if isinstance(part, Literal):
            return owl_quoted(str(part)) + suffix(part, self._spell)
        iri = part.iri if isinstance(part, Entity) else part
        return prefixed_name(iri, self._prefixes) or f"<{iri}>"


def leading_prefixes(pattern: re.Pattern[str], text: str) -> dict[str, str]:
    """The prefixes that open a file. The pattern also matches what may stand between them."""
    prefixes, position = {}, 0
    while found := pattern.match(text, position):
        position = found.end()
        if found[2]:
            prefixes[found[1]] = found[2]
    return prefixes
