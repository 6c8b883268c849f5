"""Abbreviations that a text defines, as in "controlled-release fertiliser (CRF)"."""

import re
from typing import NamedTuple

_BRACKETED = re.compile(r"\((\w[\w&/-]{1,9})(?:\)|[;,] )")
_CLAUSE_END = re.compile(r"[.;:!?]\s|[()\[\]]|\n\s*\n")
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]")
_REACH = 150


class Abbreviation(NamedTuple):
    short: str
    long: str
    start: int
    end: int
    """`text[start:end]` is the long form."""


def defined_abbreviations(text: str) -> list[Abbreviation]:
    """Each bracketed short form whose letters occur, in order, in the words just before it."""
    found = []
    for match in _BRACKETED.finditer(text):
        short = match[1]
        if short.islower() or not any(map(str.isalpha, short)):
            continue
        before = _CLAUSE_END.split(text[max(0, match.start() - _REACH) : match.start()])[-1]
        if long := _long_form(short, before.rstrip()):
            end = match.start() - (len(before) - len(before.rstrip()))
            found.append(Abbreviation(short, long, end - len(long), end))
    return found


def _long_form(short: str, before: str) -> str:
    letters = [letter.lower() for letter in short.removesuffix("s") if letter.isalnum()]
    starts = [match.start() for match in _WORD_START.finditer(before)][
        -min(len(letters) + 5, 2 * len(letters)) :
    ]
    forms = [before[start:] for start in reversed(starts) if before[start].lower() == letters[0]]
    # Initials are the better evidence: "ST" is all of "seed storage tray" only if nothing shorter spells it.
    for spelling in (_initials, str):
        for form in forms:
            rest = iter(spelling(form).lower())
            if all(letter in rest for letter in letters) and len(form) > len(short) + 1 and short not in form:
                return form
    return ""


def _initials(text: str) -> str:
    return "".join(_WORD_START.findall(text))
