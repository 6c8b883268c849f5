"""The classes that a label's own words lead to, each with the reason."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import log1p
from typing import NamedTuple

from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.wording import Wording, Words, heads

CLUES = (
    "longest head",
    "head",
    "analogy",
    "analogy span",
    "shortened",
    "rewrite",
    "rewrite count",
    "compound",
    "parent of head",
    "contained",
    "at the start",
    "at the end",
    "parent of contained",
)

_ANALOGY_LEVELS = 4
_MAX_WORDS = 24
"""A longer label is a formula, whose runs of words are too many and say little."""


class Clue(NamedTuple):
    strength: float
    reason: str = ""


class ClueFinder:
    def __init__(self, wording: Wording, hierarchy: Hierarchy) -> None:
        self._wording, self._hierarchy = wording, hierarchy

    def find(self, words: Words, core: Words) -> dict[int, dict[str, Clue]]:
        """For each class, the strongest clue of each kind."""
        found: defaultdict[int, dict[str, Clue]] = defaultdict(dict)
        spans = range(len(words) + 1) if len(words) <= _MAX_WORDS else ()
        sources = [
            self._from_head(words, core),
            *(self._from_span(words, i, j) for i in spans for j in spans if 0 < j - i < len(words)),
        ]
        for source in sources:
            for row, kind, clue in source:
                if kind not in found[row] or clue.strength > found[row][kind].strength:
                    found[row][kind] = clue
        return found

    def _named(self, words: Words) -> Collection[int]:
        rows = self._wording.named.get(words)
        return [row for row in rows if row not in self._hierarchy.hidden] if rows else ()

    def _from_head(self, words: Words, core: Words) -> Iterator[tuple[int, str, Clue]]:
        texts = self._wording.texts
        named = [(head, rows) for head in heads(words, core) if (rows := self._named(head))]
        for position, (head, rows) in enumerate(named):
            for row in rows:
                name = "Its name" if head == self._wording.labels.words[row] else "One of its names"
                yield row, "head", Clue(1, f"{name} is the head of the label.")
                if position == 0:
                    yield row, "longest head", Clue(1)
                    reason = f"It is the parent of “{texts[row]}”, the head of the label."
                    yield from (
                        (up, "parent of head", Clue(1, reason)) for up in self._hierarchy.parents[row]
                    )
        for noun in core[-1:]:
            for start in range(2, len(noun) - 3):
                for row in self._named((noun[start:],)):
                    yield row, "compound", Clue(1, f"A word of the label ends in “{noun[start:]}”.")

    def _from_span(self, words: Words, start: int, end: int) -> Iterator[tuple[int, str, Clue]]:
        before, span, after = words[:start], words[start:end], words[end:]
        share = len(span) / len(words)
        for row in self._named(span):
            yield row, "contained", Clue(share)
            if not (before and after):
                yield row, "at the end" if before else "at the start", Clue(1)
            yield from ((up, "parent of contained", Clue(share)) for up in self._hierarchy.parents[row])
            yield from self._analogies(before, row, after, share)
        for row in self._named(before + after):
            yield row, "shortened", Clue(1 / len(span), "The label adds words to one of its names.")
        if rewrites := self._hierarchy.rewrites.get(span):
            total = sum(rewrites.values())
            for new, count in rewrites.items():
                for row in self._named(before + new + after):
                    reason = f"The names of {count} other classes differ from their parents' in the same way."
                    yield row, "rewrite", Clue(count / (total + 1), reason if count > 1 else "")
                    yield row, "rewrite count", Clue(log1p(count))

    def _analogies(
        self, before: Words, part: int, after: Words, share: float
    ) -> Iterator[tuple[int, str, Clue]]:
        """Since a pear is a fruit, "pear juice" leads to "fruit juice"."""
        texts, level = self._wording.texts, [part]
        for distance in range(1, _ANALOGY_LEVELS + 1):
            level = list(dict.fromkeys(up for row in level for up in self._hierarchy.parents[row]))
            for broader in level:
                for row in self._named(before + self._wording.labels.words[broader] + after):
                    reason = f"By analogy: “{texts[part]}” is a kind of “{texts[broader]}”."
                    yield row, "analogy", Clue(1 / distance, reason)
                    yield row, "analogy span", Clue(share)
