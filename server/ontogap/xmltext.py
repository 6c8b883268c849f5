"""XML from any editor as plain UTF-8 without a DTD, which every parser reads alike and none can blow up."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from xml.parsers import expat

from lxml import etree

from ontogap.errors import InputError
from ontogap.limits import too_deep, unpacking_limit

MAX_ENTITY_LENGTH = 10_000
XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"

_ENTITY_RATIO = 10
# Recovery is only for namespaces with accents or spaces in them, which editors do write.
_PARSING: dict[str, Any] = {
    "recover": True,
    "remove_comments": True,
    "remove_pis": True,
    "resolve_entities": False,
}
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_DECLARATION = re.compile(rb"\s*<\?xml\s[^>]*>")
# These start at the rarer character, which makes the search quicker.
_DOCTYPE = re.compile(rb"![Dd](?<=<!.)")
_CDATA = re.compile(rb"!\[CDATA\[")
_REFERENCE = re.compile(rb"&([^\s&;#<]+);")
_SECTION_OR_REFERENCE = re.compile(
    rb"<!\[CDATA\[(.*?)(?:]]>|\Z)|<!--.*?(?:-->|\Z)|" + _REFERENCE.pattern, re.DOTALL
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
        raise _malformed(name, str(error)) from error
    return roots[0]


def plain_xml(name: str, utf8: bytes) -> bytes:
    """The document with its entities and CDATA sections written out. Lines keep their numbers."""
    root = find_root(name, utf8)
    entities = {key: _expanded(name, value, root.entities) for key, value in root.entities.items()}
    prolog, encoding = utf8[: root.start], declared_encoding(utf8) or "utf-8"
    is_plain = encoding.lower() == "utf-8" and b"<!DOCTYPE" not in prolog and not prolog[:1].isspace()
    body = utf8 if is_plain else b"\n" * prolog.count(b"\n") + utf8[root.start :]
    if not entities and not _CDATA.search(body):
        return body
    growth = sum(len(entities.get(reference[1], b"")) for reference in _REFERENCE.finditer(body))
    if growth > unpacking_limit(len(utf8), _ENTITY_RATIO):
        raise _runaway(name)
    for key, value in entities.items():
        if b"<" not in value:
            entities[key] = value.replace(b'"', b"&quot;").replace(b"'", b"&apos;")

    def written_out(match: re.Match[bytes]) -> bytes:
        if match[1] is not None:
            return match[1].replace(b"&", b"&amp;").replace(b"<", b"&lt;").replace(b">", b"&gt;")
        return entities.get(match[2], match[0])

    return _SECTION_OR_REFERENCE.sub(written_out, body)


def parse_xml(name: str, plain: bytes) -> etree._Element:
    """The tree of a document without a DTD, less its comments."""
    parser = etree.XMLParser(**_PARSING)
    root: etree._Element = etree.fromstring(plain, parser)
    _check(name, parser.error_log)
    return root


def stream_xml(name: str, blocks: Iterable[bytes], tags: Sequence[str]) -> Iterator[etree._Element]:
    """Each element with one of the `tags` in such a document. It is dropped when the next is asked for."""
    parser: Any = etree.XMLPullParser(tag=tags, **_PARSING)
    for block in blocks:
        parser.feed(block)
        _check(name, parser.feed_error_log)
        for _, element in parser.read_events():
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    with suppress(etree.XMLSyntaxError):
        parser.close()
    _check(name, parser.feed_error_log)


def _check(name: str, log: Any) -> None:
    if fatal := next(iter(log.filter_from_fatals()), None):
        raise _malformed(name, f"{fatal.message}, line {fatal.line}")


@contextmanager
def checked_meanwhile(name: str, plain: bytes) -> Iterator[Callable[[], None]]:
    """Check on another core that a document is well formed. Call what is yielded to hear of a fault early.

    The RDF parser alone would take a file that was cut short, and would stall on very deep nesting.
    """

    def check() -> None:
        target: Any = _Discard()
        try:
            etree.fromstring(plain, etree.XMLParser(target=target, huge_tree=True, resolve_entities=False))
        except etree.XMLSyntaxError as error:
            raise _malformed(name, error.msg) from error

    with ThreadPoolExecutor(1) as checker:
        outcome = checker.submit(check)
        if _DOCTYPE.search(plain):  # Unless it is in a comment, it must not reach the other parser.
            outcome.result()
        try:
            yield lambda: outcome.result() if outcome.done() else None
        finally:
            outcome.result()


class _Discard:
    def close(self) -> None:
        """With no other method here, the parser builds nothing and never calls into Python."""


def _malformed(name: str, reason: str) -> InputError:
    reason = " ".join(reason.split())
    if "depth" in reason:
        return too_deep(name)
    return InputError(f"{name}: this is not well-formed XML ({reason}). Correct it, or fetch the file again.")


def _expanded(name: str, value: bytes, entities: dict[bytes, bytes]) -> bytes:
    if len(value) + sum(len(entities.get(key, b"")) for key in _REFERENCE.findall(value)) > MAX_ENTITY_LENGTH:
        raise _runaway(name)
    return _REFERENCE.sub(lambda match: entities.get(match[1], match[0]), value)


def _runaway(name: str) -> InputError:
    return InputError(f"{name}: its XML entities expand past the limit. Write them out, or remove them.")
