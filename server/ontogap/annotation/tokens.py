"""A document cut into words. Nothing here depends on the ontology, so it outlives an edit."""

import re
from array import array
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, compress, count

from ontogap.corpus.abbreviations import defined_abbreviations
from ontogap.corpus.model import Corpus
from ontogap.corpus.normalise import WORD, singular, word_keys
from ontogap.corpus.spool import Spool
from ontogap.run import Run

NUMBERED_SYMBOL = re.compile(r"(?<=[A-Z])-?\d")
"""After "NPK" in "NPK-20", which is then only the start of another name."""
_GOES_ON = re.compile(rf"[^\W_]|{NUMBERED_SYMBOL.pattern}")
_PIECE = 1 << 18
_SENTENCE_END = re.compile(r"[.!?]\s")


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.keys: list[str] = []
        self.starts = array("i")
        self.ends = array("i")
        for offset, piece in _pieces(text):
            parts = WORD.split(piece)  # Gaps and words by turns.
            edges = array("i", list(accumulate(map(len, parts), initial=offset)))
            self.keys += word_keys(parts[1::2])
            self.starts.extend(edges[1:-1:2])
            self.ends.extend(edges[2::2])
        self.abbreviations = defined_abbreviations(text)

    def phrase(self, first: int, stop: int) -> str:
        """The text from the word `first` up to the word before `stop`."""
        return self.text[self.starts[first] : self.ends[stop - 1]]

    def is_whole(self, first: int, stop: int) -> bool:
        """Whether the stretch is no mere part of a word or a symbol."""
        start = self.starts[first]
        return not (self.text[start - 1 : start].isalnum() or _GOES_ON.match(self.text, self.ends[stop - 1]))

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


def tokens_of(corpus: Corpus, run: Run) -> Sequence[Tokens]:
    texts = run.track(corpus.texts, "Reading words", len(corpus.documents))
    return run.cache.hold("tokens", corpus.digest, lambda: Spool(map(Tokens, texts)))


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
