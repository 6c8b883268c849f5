"""A document cut into words. Nothing here depends on the ontology, so it outlives an edit."""

import re
from array import array
from collections.abc import Container, Iterator
from itertools import accumulate, compress, count

from ontogap.corpus.abbreviations import defined_abbreviations
from ontogap.corpus.normalise import WORD, singular, word_keys

_PIECE = 1 << 18
_SENTENCE_END = re.compile(r"[.!?]\s")


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.keys: list[str] = []
        self.starts = array("q")
        self.ends = array("q")
        for offset, piece in _pieces(text):
            parts = WORD.split(piece)  # Gaps and words by turns.
            edges = array("q", list(accumulate(map(len, parts), initial=offset)))
            self.keys += word_keys(parts[1::2])
            self.starts.extend(edges[1:-1:2])
            self.ends.extend(edges[2::2])
        self.abbreviations = defined_abbreviations(text)

    def phrase(self, first: int, stop: int) -> str:
        """The text from the word `first` up to the word before `stop`."""
        return self.text[self.starts[first] : self.ends[stop - 1]]

    def is_plural(self, word: int) -> bool:
        spelling = self.phrase(word, word + 1)
        return singular(spelling) != spelling

    def gap_before(self, word: int) -> str:
        return self.text[self.ends[word - 1] : self.starts[word]]

    def neighbour(self, word: int, step: int) -> str:
        """The key of the next (1) or the previous (-1) word, if only space parts the two."""
        other = word + step
        if 0 <= other < len(self.keys) and self.gap_before(max(word, other)).isspace():
            return self.keys[other]
        return ""


def positions(words: list[str], wanted: Container[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, words))


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Cut between sentences, so that a long document needs little memory at a time."""
    start = 0
    while start < len(text):
        cut = _SENTENCE_END.search(text, start + _PIECE)
        end = cut.end() if cut else len(text)
        yield start, text[start:end]
        start = end
