"""The stanzas of an OBO file. The grammar is read loosely, since real releases break the strict one."""

import re
from collections.abc import Container, Iterator
from itertools import chain
from typing import NamedTuple

_BLOCK = 1 << 18
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "W": " ", "r": "\r"}
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*(.*)')
_BEFORE_COMMENT = re.compile(r"(?:[^\\!]++|\\.?|(?<=\S)!)*+")
_QUALIFIERS = re.compile(r'(?<=\s)\{[\w:/#.-]+\s*=(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+}$')


class Stanza(NamedTuple):
    kind: str
    """`Term`, `Typedef` or `Instance`. Empty for the header."""
    line: int
    clauses: list[tuple[str, str, int]]
    """Each tag, its value as written, and its line. A line that is no clause has an empty tag."""


def read_stanzas(text: str, skipped: Container[str] = ()) -> Iterator[Stanza]:
    """The header, then each stanza. Lines count from 1. Clauses with `skipped` tags are left out."""
    stanza = Stanza("", 1, [])
    add = stanza.clauses.append
    for number, line in enumerate(chain.from_iterable(_blocks_of_lines(text)), 1):
        tag, colon, value = line.partition(":")
        if tag in skipped:
            continue
        if colon and tag.isidentifier():
            add((tag, value.strip(), number))
        elif not (line := line.strip()) or line[0] == "!":
            continue
        elif line[0] == "[" and "]" in line:
            yield stanza
            stanza = Stanza(line[1 : line.index("]")].strip(), number, [])
            add = stanza.clauses.append
        else:
            add((tag.strip(), value.strip(), number) if colon else ("", line, number))
    yield stanza


def _blocks_of_lines(text: str) -> Iterator[list[str]]:
    """All the lines at once would take five times the text's memory."""
    start, line_end = 0, "\n" if "\n" in text else "\r"
    while (end := text.find(line_end, start + _BLOCK)) >= 0:
        yield text[start:end].split(line_end)
        start = end + 1
    yield text[start:].split(line_end)


def unquoted(value: str) -> str:
    """The text of a value such as a name, without its trailing comment and qualifiers."""
    if "!" in value and (match := _BEFORE_COMMENT.match(value)):
        value = match[0].rstrip()
    if value.endswith("}"):
        value = _QUALIFIERS.sub("", value).rstrip()
    return _unescaped(value) if "\\" in value else value


def quoted(value: str) -> tuple[str, str] | None:
    """The text of a value that opens with a quotation, and what follows it."""
    if "\\" not in value:  # As in nearly every line, and quicker than the pattern.
        text, closed, rest = value[1:].partition('"')
        return (text, rest.lstrip()) if closed and value[0] == '"' else None
    match = _QUOTED.match(value)
    return (_unescaped(match[1]), match[2]) if match else None


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text)
