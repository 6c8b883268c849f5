"""The stretches of a sentence that could name a class."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ontogap.corpus.parsing import Parsed
from ontogap.corpus.words import ATTRIBUTIVE, MODIFIER, NOUN, NOUN_GROUP, NUMBER, PLURAL, Words

_MAX_WORDS = 6
_OF = re.compile("ot?")
_LIST_JOINT = re.compile("(?:,&?|&)t?")
_OPEN_MODIFIERS = re.compile(r"[AN](?=(?:,[AN])*,?&[AN](N+)(?![AN]))")


class Spans(NamedTuple):
    """Stretches that end alike. Every number is the position of a word."""

    firsts: range
    last: int
    head: int
    series: int
    """The first word of the list that they are in: "rods, cones and bipolar cells"."""
    opening: int
    """Nothing modifies the one that starts here."""
    closes: bool
    """They modify nothing."""
    gap: range = range(0)
    """The words that a coordination puts inside them."""


def spans_in(words: Words, sentence: tuple[int, int], parsed: Parsed) -> Iterator[Spans]:
    """Noun groups and their parts, "X of Y", and what a coordination abridges."""
    parts, previous, series = words.parts, range(0), 0
    for group in NOUN_GROUP.finditer(parts, *sentence):
        start, end = group.span()
        if not (previous and _LIST_JOINT.fullmatch(parts, previous.stop, start)):
            series = start
        for last in range(start, end):
            head = last - (parts[last] == NUMBER)
            if parts[head] == NOUN:
                firsts = range(max(start, last + 1 - _MAX_WORDS), head + 1)
                yield Spans(firsts, last, head, series, start, last == end - 1)
        if previous and _OF.fullmatch(parts, previous.stop, start):
            firsts = range(max(previous.start, end - _MAX_WORDS - 1), previous.stop)
            yield Spans(firsts, end - 1, previous[-1], previous.start, previous.start, True)
        previous = range(start, end)
    for found in _OPEN_MODIFIERS.finditer(parts, *sentence):
        first, (shared, end) = found.start(), found.span(1)
        if _shares_the_head(first, shared - 1, end - 1, words, parsed):
            yield Spans(
                range(first, first + 1), end - 1, end - 1, shared - 1, first, True, range(first + 1, shared)
            )


def _shares_the_head(word: int, conjunct: int, head: int, words: Words, parsed: Parsed) -> bool:
    """As "rod" does in "rod and cone cells"."""
    part, token = words.parts[word], words.tokens[word]
    alike = part == words.parts[conjunct] or words.spellings[word].endswith(("y", "al", "ic", "ar", "ous"))
    describes = part == MODIFIER or parsed.roles[token] in ATTRIBUTIVE
    return (
        alike
        and (describes or parsed.tags[words.tokens[head]] in PLURAL)
        and parsed.tags[token] not in PLURAL
    )
