"""XML from any editor as plain UTF-8 without a DTD, which every parser reads alike and none can blow up."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple
from xml.parsers import expat

from ontogap.errors import InputError
from ontogap.limits import unpacking_limit

MAX_ENTITY_LENGTH = 10_000

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>")
_REFERENCE = re.compile(rb"&([^\s&;#<]+);")
_LITERAL_OR_REFERENCE = re.compile(
    rb"<!\[CDATA\[.*?(?:]]>|\Z)|<!--.*?(?:-->|\Z)|" + _REFERENCE.pattern, re.DOTALL
)


class Root(NamedTuple):
    tag: str
    """As written, with its prefix."""
    attributes: dict[str, str]
    start: int
    entities: dict[bytes, bytes]

    @property
    def local_name(self) -> str:
        return self.tag.rpartition(":")[2]


class _Reached(Exception):
    pass


def declared_encoding(data: bytes) -> str | None:
    match = _DECLARED_ENCODING.match(data, 0, 1000)
    return match[1].decode() if match else None


def find_root(name: str, utf8: bytes) -> Root:
    """The root element and the entities that are declared before it. Nothing after it is read."""
    parser = expat.ParserCreate("utf-8")
    entities: dict[bytes, bytes] = {}
    roots = []
    # People paste a blank line above the declaration, which XML forbids.
    skipped = match.end() if (match := _DECLARATION.match(utf8)) else 0

    def declare(entity: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if not is_parameter:  # An external entity has no value, and is never fetched.
            entities.setdefault(entity.encode(), _expanded(name, (value or "").encode(), entities))

    def stop(tag: str, attributes: dict[str, str]) -> None:
        roots.append(Root(tag, attributes, skipped + parser.CurrentByteIndex, entities))
        raise _Reached

    parser.EntityDeclHandler = declare
    parser.StartElementHandler = stop
    try:
        with suppress(_Reached):
            parser.Parse(memoryview(utf8)[skipped:], True)
    except expat.ExpatError as error:
        raise malformed(name, error) from error
    return roots[0]


def plain_xml(name: str, utf8: bytes) -> bytes:
    """The document with its entities written out. Lines keep their numbers."""
    root = find_root(name, utf8)
    encoding = declared_encoding(utf8) or "utf-8"
    if encoding.lower() == "utf-8" and b"<!DOCTYPE" not in utf8[: root.start] and utf8.startswith(b"<"):
        return utf8
    body = b"\n" * utf8.count(b"\n", 0, root.start) + utf8[root.start :]
    if not root.entities:
        return body
    entities = {key: _expanded(name, value, root.entities) for key, value in root.entities.items()}
    uses = Counter(_REFERENCE.findall(body))
    if sum(uses[key] * len(value) for key, value in entities.items()) > unpacking_limit(len(utf8) // 20):
        raise _runaway(name)
    for key, value in entities.items():
        if b"<" not in value:
            entities[key] = value.replace(b'"', b"&quot;").replace(b"'", b"&apos;")
    return _LITERAL_OR_REFERENCE.sub(lambda match: entities.get(match[1], match[0]), body)


def malformed(name: str, error: Exception) -> InputError:
    return InputError(f"{name}: this is not well-formed XML ({error}). Correct it, or fetch the file again.")


def _expanded(name: str, value: bytes, entities: dict[bytes, bytes]) -> bytes:
    if len(value) + sum(len(entities.get(key, b"")) for key in _REFERENCE.findall(value)) > MAX_ENTITY_LENGTH:
        raise _runaway(name)
    return _REFERENCE.sub(lambda match: entities.get(match[1], match[0]), value)


def _runaway(name: str) -> InputError:
    return InputError(f"{name}: its XML entities expand past the limit. Write them out, or remove them.")
