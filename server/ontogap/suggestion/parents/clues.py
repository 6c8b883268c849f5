"""The classes that a label's own words lead to."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontogap.matching.word_rows import WordRows
from ontogap.suggestion.parents.arrays import Rows, Weights, follow, runs
from ontogap.suggestion.parents.hierarchy import Hierarchy
from ontogap.suggestion.parents.labels import Labels
from ontogap.suggestion.parents.links import Links
from ontogap.suggestion.parents.texts import Phrases, Texts
from ontogap.suggestion.parents.wording import Wording

_ANALOGY_LEVELS = 4
_MAX_WORDS = 24
"""A longer label is a formula, whose runs of words are too many and say little."""


class Clues(NamedTuple):
    """All of one kind. Several may link the same label and class, and then the strongest counts."""

    kind: str
    links: Links
    reason: Callable[[int], str] | None = None
    """For the link at a position."""


class ClueFinder:
    def __init__(self, wording: Wording, hierarchy: Hierarchy, texts: Sequence[str]) -> None:
        self._wording, self._hierarchy, self._texts = wording, hierarchy, texts

    def find(self, labels: Labels) -> list[Clues]:
        """Every kind, always in the same order."""
        return [*self._from_heads(labels), self._from_compounds(labels), *self._from_spans(labels)]

    def _named(self, phrases: Phrases) -> tuple[Rows, Rows]:
        which, row = self._wording.named(phrases)
        visible = self._hierarchy.visible[row]
        return which[visible], row[visible]

    def _from_heads(self, labels: Labels) -> Iterator[Clues]:
        label, start, end = labels.heads(np.arange(len(labels)))
        heads = labels.spans(label, start, end)
        which, row = self._named(heads)
        links, heads = _links(label[which], row), heads[which]
        name = np.where(heads.codes == self._wording.labels.whole(row).codes, "Its name", "One of its names")
        yield Clues("head", links, lambda at: f"{name[at]} is the head of the label.")

        most_words = np.zeros(len(labels), int)
        np.maximum.at(most_words, links.label, heads.lengths)
        longest = links.where(heads.lengths == most_words[links.label])
        yield Clues("longest head", longest)
        child, parent = follow(self._hierarchy.up, longest.row)
        yield Clues(
            "parent of head",
            _links(longest.label[child], parent),
            lambda at: f"It is the parent of “{self._texts[longest.row[child[at]]]}”, the head of the label.",
        )

    def _from_compounds(self, labels: Labels) -> Clues:
        vocabulary = [*labels.rows.words, ""]
        nouns = [vocabulary[noun] for noun in labels.nouns()]
        ends = [(label, noun[at:]) for label, noun in enumerate(nouns) for at in range(2, len(noun) - 3)]
        which, row = self._named(Texts(WordRows.of([end] for _, end in ends)).whole(np.arange(len(ends))))
        links = _links(np.array([ends[at][0] for at in which], int), row)
        return Clues("compound", links, lambda at: f"A word of the label ends in “{ends[which[at]][1]}”.")

    def _from_spans(self, labels: Labels) -> Iterator[Clues]:
        label, start = runs(0, np.where(labels.lengths <= _MAX_WORDS, labels.lengths, 0))
        which, end = runs(start + 1, labels.lengths[label] - np.maximum(start, 1))
        label, start, length = label[which], start[which], labels.lengths[label[which]]
        before, after = labels.spans(label, 0, start), labels.spans(label, end, length)
        spans, shares = labels.spans(label, start, end), (end - start) / length

        span, row = self._named(spans)
        contained = _links(label[span], row, shares[span])
        yield Clues("contained", contained)
        yield Clues("parent of contained", contained.along(self._hierarchy.up))
        yield Clues("at the start", _links(label[span], row).where(start[span] == 0))
        yield Clues("at the end", _links(label[span], row).where((end == length)[span]))
        yield from self._analogies(contained, before[span], after[span])

        span, row = self._named(before + after)
        links = _links(label[span], row, 1 / spans.lengths[span])
        yield Clues("shortened", links, lambda _: "The label adds words to one of its names.")

        span, new, counts = self._hierarchy.rewrites.of(spans)
        totals = np.bincount(span, counts)
        which, row = self._named(before[span] + new + after[span])
        span, counts = span[which], counts[which]
        reason = "The names of {} other classes differ from their parents' in the same way."
        links = _links(label[span], row, counts / (totals[span] + 1))
        yield Clues("rewrite", links, lambda at: reason.format(counts[at]) if counts[at] > 1 else "")
        yield Clues("rewrite count", _links(label[span], row, np.log1p(counts)))

    def _analogies(self, parts: Links, before: Phrases, after: Phrases) -> Iterator[Clues]:
        """Since a pear is a fruit, "pear juice" leads to "fruit juice"."""
        level, levels = Links(np.arange(len(parts.row)), parts.row, parts.weight), []
        for distance in range(1, _ANALOGY_LEVELS + 1):
            level = level.along(self._hierarchy.up).merged()
            levels.append(_links(level.label, level.row, 1 / distance))
        part, broader, nearness = Links.joined(levels)
        which, row = self._named(before[part] + self._wording.labels.whole(broader) + after[part])
        part, broader, texts = part[which], broader[which], self._texts
        yield Clues(
            "analogy",
            _links(parts.label[part], row, nearness[which]),
            lambda at: f"By analogy: “{texts[parts.row[part[at]]]}” is a kind of “{texts[broader[at]]}”.",
        )
        yield Clues("analogy span", _links(parts.label[part], row, parts.weight[part]))


def _links(label: Rows, row: Rows, strength: Weights | float = 1) -> Links:
    return Links(label, row, np.full(len(row), strength, np.float32))
