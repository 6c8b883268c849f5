"""Where a corpus uses the abbreviations that it defines. Nothing here depends on the ontology."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from ontogap.annotation.tokens import Tokens, positions
from ontogap.corpus.normalise import normalise


class Expansion(NamedTuple):
    first: int
    stop: int
    """Positions of the words that `long` can stand in for."""
    end: int
    """Where the text goes on after them."""
    long: str
    source: Literal["document", "corpus", "definition"]
    """Where the abbreviation was defined, or that this is the place: the long form and its brackets."""


class Glossary:
    """Each document's own definitions count first, and then the commonest in the rest of the corpus."""

    def __init__(self) -> None:
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._sizes: defaultdict[str, set[int]] = defaultdict(set)
        """The lengths, in words, of the abbreviations that begin with each word."""

    def add(self, tokens: Tokens) -> None:
        for short, long in _defined(tokens).items():
            self._sizes[short.partition(" ")[0]].add(short.count(" ") + 1)
            if not short.islower():
                self._votes[short][long] += 1

    def expansions(self, tokens: Tokens) -> list[Expansion]:
        """Ask only once every document is added."""
        return [*self._uses(tokens), *_definitions(tokens)]

    @cached_property
    def _shared(self) -> dict[str, str]:
        return {short: longs.most_common(1)[0][0] for short, longs in self._votes.items()}

    def _uses(self, tokens: Tokens) -> Iterator[Expansion]:
        own, shared = _defined(tokens), self._shared
        for first in positions(tokens.keys, self._sizes):
            for size in sorted(self._sizes[tokens.keys[first]], reverse=True):
                stop = min(first + size, len(tokens.keys))
                short = " ".join(tokens.keys[first:stop])
                if (long := own.get(short) or shared.get(short)) and not tokens.phrase(first, stop).islower():
                    yield Expansion(
                        first, stop, tokens.ends[stop - 1], long, "document" if short in own else "corpus"
                    )
                    break


def _defined(tokens: Tokens) -> dict[str, str]:
    return {normalise(short): long for short, long, _, _ in tokens.abbreviations}


def _definitions(tokens: Tokens) -> Iterator[Expansion]:
    for short, long, start, end in tokens.abbreviations:
        after = tokens.text.index("(", end) + len(short) + 2
        if tokens.text[after - 1] == ")":
            first, stop = bisect_left(tokens.starts, start), bisect_left(tokens.starts, after)
            yield Expansion(first, stop, after, long, "definition")
