"""What every dialect provides, and the helpers that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from rdflib import Literal, URIRef

from ontogap.writing.document import Document
from ontogap.writing.frames import Frame, Value, typed_facts
from ontogap.writing.statements import Statement

_PLAIN_LOCAL_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*(-[A-Za-z0-9_]+)*")
_LINE_END = re.compile(r"[\r\n]")


class Dialect(ABC):
    """One syntax as one file uses it, with that file's prefixes and indentation."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = document.text

    @abstractmethod
    def lines(self, frame: Frame) -> list[str]:
        """The frame in this syntax."""

    def statements(self, frame: Frame) -> set[Statement]:
        """What a parser should find in the frame's lines."""
        return {
            Statement(str(frame.subject), str(predicate), str(value), _language(value))
            for predicate, value, *_ in typed_facts(frame)
        }

    def position(self, frame: Frame) -> int:
        """The end of the line that the frame goes after."""
        return end_of_content(self.text, len(self.text))

    def comment(self, remark: str) -> str:
        return f"# {remark}"

    def stands_apart(self, frame: Frame) -> bool:
        """Whether an empty line goes before the frame."""
        return True

    def is_continued(self, start: int, end: int) -> bool:
        """Whether the lines after this span would attach to something else if it were removed."""
        return False


def _language(value: Value) -> str:
    return (value.language or "").lower() if isinstance(value, Literal) else ""


def end_of_content(text: str, limit: int) -> int:
    """The end of the last line before `limit` that holds anything, or `limit` itself on such a line."""
    position = limit
    while position and text[position - 1].isspace():
        position -= 1
    line_end = _LINE_END.search(text, position, limit)
    return line_end.start() if line_end else limit


def abbreviate(iri: str, prefixes: Mapping[str, str]) -> tuple[str, str] | None:
    """The prefix with the longest namespace that fits, and a local name that every parser accepts."""
    splits = (
        (prefix, iri[len(namespace) :]) for prefix, namespace in prefixes.items() if iri.startswith(namespace)
    )
    plain = (split for split in splits if _PLAIN_LOCAL_NAME.fullmatch(split[1]))
    return min(plain, key=lambda split: (len(split[1]), not split[0]), default=None)


def prefixed_name(iri: str, prefixes: Mapping[str, str]) -> str | None:
    split = abbreviate(iri, prefixes)
    return ":".join(split) if split else None


def suffix(literal: Literal, name: Callable[[URIRef], str]) -> str:
    """The language tag or datatype, as all the syntaxes outside XML write it."""
    if literal.language:
        return f"@{literal.language}"
    return f"^^{name(literal.datatype)}" if literal.datatype else ""


def owl_quoted(text: str) -> str:
    """A string of functional or Manchester syntax, which have no escape for a line break."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def punctuated(items: list[str], between: str, last: str = "") -> list[str]:
    return [item + between for item in items[:-1]] + [item + last for item in items[-1:]]
