"""Where a corpus uses the abbreviations that it defines. Nothing here depends on the ontology."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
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


def expansions(documents: Sequence[Tokens]) -> Iterator[list[Expansion]]:
    """Each document's own definitions count first, and then the commonest in the rest of the corpus."""
    defined = [{normalise(short): long for short, long, _, _ in tokens.abbreviations} for tokens in documents]
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for glossary in defined:
        for short, long in glossary.items():
            if not short.islower():
                votes[short][long] += 1
    shared = {short: longs.most_common(1)[0][0] for short, longs in votes.items()}
    sizes: defaultdict[str, set[int]] = defaultdict(set)
    for short in {short for glossary in defined for short in glossary}:
        sizes[short.partition(" ")[0]].add(short.count(" ") + 1)
    for tokens, own in zip(documents, defined, strict=True):
        yield [*_uses(tokens, sizes, own, shared), *_definitions(tokens)]


def _uses(
    tokens: Tokens, sizes: Mapping[str, set[int]], own: Mapping[str, str], shared: Mapping[str, str]
) -> Iterator[Expansion]:
    for first in positions(tokens.keys, sizes):
        for size in sorted(sizes[tokens.keys[first]], reverse=True):
            stop = min(first + size, len(tokens.keys))
            short = " ".join(tokens.keys[first:stop])
            if (long := own.get(short) or shared.get(short)) and not tokens.phrase(first, stop).islower():
                yield Expansion(
                    first, stop, tokens.ends[stop - 1], long, "document" if short in own else "corpus"
                )
                break


def _definitions(tokens: Tokens) -> Iterator[Expansion]:
    for short, long, start, end in tokens.abbreviations:
        after = tokens.text.index("(", end) + len(short) + 2
        if tokens.text[after - 1] == ")":
            first, stop = bisect_left(tokens.starts, start), bisect_left(tokens.starts, after)
            yield Expansion(first, stop, after, long, "definition")
