"""Between mentions and the network's tags, in both directions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ontogap.annotation.tagger.network import OUTSIDE, Network, Sentence

if TYPE_CHECKING:
    from ontogap.annotation.tagger.words import Words

_BLOCK = 2048


class Mark(NamedTuple):
    first: int
    stop: int
    """Positions of words."""
    iri: str


def sentences_of(words: "Words") -> list[Sentence]:
    return [Sentence(words.spellings[a:b], words.parts_of_speech[a:b]) for a, b in words.sentences]


def tag_rows(words: "Words", marks: Iterable[Mark], first_tags: dict[str, int]) -> Iterator[list[list[int]]]:
    """Each sentence's IOB tags. Where mentions overlap there are several rows, and each mention is in one."""
    starting = defaultdict(list)
    for mark in marks:
        starting[mark.first].append(mark)
    for first, stop in words.sentences:
        own = sorted((mark for at in range(first, stop) for mark in starting.get(at, ())), key=_longest_first)
        rows: list[list[int]] = []
        unplaced = own
        while unplaced or not rows:
            # The other mentions go into a copy as well, or it would teach that they are none.
            row, placed = [OUTSIDE] * (stop - first), set()
            for mark in (*unplaced, *own):
                start, end, tag = mark.first - first, min(mark.stop, stop) - first, first_tags[mark.iri]
                if not any(row[start:end]):
                    row[start:end] = [tag] + [tag + 1] * (end - start - 1)
                    placed.add(mark)
            rows.append(row)
            unplaced = [mark for mark in unplaced if mark not in placed]
        yield rows


def _longest_first(mark: Mark) -> tuple[int, Mark]:
    return mark.first - mark.stop, mark


class Tagging:
    """What the network makes of some sentences, whose words are counted through."""

    def __init__(self, network: Network, sentences: Sequence[Sentence]) -> None:
        self._network = network
        self._summaries = network.summaries(sentences)
        self._tags = np.zeros((len(self._summaries), 2), np.int64)
        """The best tag, and the best of another class."""
        for start in range(0, len(self._tags), _BLOCK):
            scores = network.scores(self._summaries[start : start + _BLOCK])
            rows, best = np.arange(len(scores)), scores.argmax(1)
            twin = np.where(best % 2, best + 1, np.maximum(best - 1, OUTSIDE))
            scores[rows, best] = scores[rows, twin] = -np.inf
            self._tags[start : start + _BLOCK] = np.column_stack([best, scores.argmax(1)])

    def guesses(self, depth: int) -> dict[int, list[str]]:
        """The best one or two classes of each word that has one among them."""
        tags, class_of = self._tags[:, :depth], self._network.vocabulary.class_of
        return {at: list(map(class_of, tags[at])) for at in np.flatnonzero(tags.any(1)).tolist()}

    def marks(self) -> list[Mark]:
        marks: list[Mark] = []
        for at, (iri,) in self.guesses(1).items():
            if self._tags[at, 0] % 2:
                marks.append(Mark(at, at + 1, iri))
            elif marks and marks[-1][1:] == (at, iri):
                marks[-1] = marks[-1]._replace(stop=at + 1)
        return marks

    def margins(self, mark: Mark) -> tuple[float, float, float] | None:
        """By how much its tags beat "outside" and all others, and the next word's leave it, if they are tags.

        Unlike probabilities, margins mean much the same however soft the targets were.
        """
        if (tag := self._network.vocabulary.first_tags.get(mark.iri)) is None:
            return None
        size = mark.stop - mark.first
        scores, following = np.split(
            self._network.scores(self._summaries[mark.first : mark.stop + 1]), [size]
        )
        own = np.arange(size), tag + np.minimum(np.arange(size), 1)
        chosen, scores[own] = scores[own], -np.inf
        leaves = following[0, OUTSIDE] - following[0, 2::2].max() if len(following) else np.inf
        return (chosen - scores[:, OUTSIDE]).mean(), (chosen - scores.max(1)).min(), leaves
