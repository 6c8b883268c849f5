"""An ID ranges file, which gives each editor numbers of their own."""

import re
from typing import NamedTuple

from ontogap.errors import WriteError
from ontogap.writing.terms import folded

SUFFIX = "-idranges.owl"

# Real files use prefix names without a local part, which Manchester parsers refuse.
_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*"|<[^\s<>]*>)|#[^\r\n]*')
_PREFIX = re.compile(r"Prefix:\s*([^\s:]*:)\s*=?\s*<([^>]*)>", re.IGNORECASE)
_ANNOTATION = re.compile(r'(?<![^\s,])(<[^\s<>]*>|[\w-]*:[\w-]*)\s*(?:"((?:[^"\\]|\\.)*)"|(?<=\s)(\d+))')
_FRAME = re.compile(r"(?<!\S)Datatype:", re.IGNORECASE)
_BOUND = r'\s*([<>]=?)\s*"?(\d{1,18})(?:"\^\^\S*?)?\s*'
_BOUNDS = re.compile(rf"\[{_BOUND},{_BOUND}\]")
_IAO = "http://purl.obolibrary.org/obo/IAO_"
_DIGITS, _OWNER, _ID_PREFIX = f"{_IAO}0000596", f"{_IAO}0000597", f"{_IAO}0000599"


class IdRange(NamedTuple):
    owner: str
    numbers: range

    def __str__(self) -> str:
        return f'"{self.owner}" ({self.numbers.start} to {self.numbers.stop - 1})'


class IdRanges(NamedTuple):
    name: str
    prefix: str
    digits: int
    ranges: list[IdRange]

    def owned_by(self, editor: str) -> list[IdRange]:
        if owned := [each for each in self.ranges if folded(each.owner) == folded(editor)]:
            return owned
        owners = ", ".join(dict.fromkeys(f'"{each.owner}"' for each in self.ranges))
        raise WriteError(f'{self.name} has no range for "{editor}". Add one, or choose from: {owners}.')

    def overlaps(self, chosen: list[IdRange]) -> list[str]:
        return [
            f"{self.name}: the ranges of {mine} and {other} overlap, so both may use the same ID."
            for mine in chosen
            for other in self.ranges
            if other.owner != mine.owner
            and max(mine.numbers.start, other.numbers.start) < min(mine.numbers.stop, other.numbers.stop)
        ]

    def unallocated(self) -> range:
        """The widest run of numbers that belongs to nobody."""
        gaps, reached = [], 1
        for numbers in sorted((each.numbers for each in self.ranges), key=lambda numbers: numbers.start):
            gaps.append(range(reached, numbers.start))
            reached = max(reached, numbers.stop)
        return max([*gaps, range(reached, 10**self.digits)], key=len)


def parse_id_ranges(text: str, name: str) -> IdRanges:
    text = _COMMENT.sub(lambda found: found[1] or "", text)
    prefixes = dict(_PREFIX.findall(text))
    header, *frames = _FRAME.split(text)
    policy = _annotations(header, prefixes)
    if _ID_PREFIX not in policy or not re.fullmatch(r"\d|1[0-8]", policy.get(_DIGITS, "")):
        raise _unreadable(name, "it does not give the IRI prefix and the digit count in Manchester syntax")
    ranges = []
    for frame in frames:
        owner = _annotations(frame, prefixes).get(_OWNER)
        if owner is not None or "[" in frame:
            ranges.append(IdRange(owner or "", _numbers(frame, owner or "", name)))
    return IdRanges(name, policy[_ID_PREFIX], int(policy[_DIGITS]), ranges)


def _annotations(frame: str, prefixes: dict[str, str]) -> dict[str, str]:
    values = {}
    for name, text, number in _ANNOTATION.findall(frame):
        prefix, _, local = name.partition(":")
        iri = name[1:-1] if name.startswith("<") else prefixes.get(f"{prefix}:", "") + local
        values[iri] = number or re.sub(r"\\(.)", r"\1", text)
    return values


def _numbers(frame: str, owner: str, name: str) -> range:
    found = _BOUNDS.search(frame)
    bounds = {found[1]: int(found[2]), found[3]: int(found[4])} if found else {}
    if {sign[0] for sign in bounds} != {"<", ">"}:
        raise _unreadable(name, f'the range of "{owner}" is not like xsd:integer[> 100, <= 200]')
    start = bounds[">="] if ">=" in bounds else bounds[">"] + 1
    return range(start, bounds["<"] if "<" in bounds else bounds["<="] + 1)


def _unreadable(name: str, cause: str) -> WriteError:
    return WriteError(f"{name} cannot be read as ID ranges: {cause}. Mend it, so that IDs can be chosen.")
