"""Words and runs of words as numbers, which can be joined and looked up in bulk."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ontogap.suggestion.parents.arrays import Flags, Rows, runs

Codes = NDArray[np.uint64]

BASE = np.uint64(0x9E3779B97F4A7C15)
"""A phrase's code has its words' codes as digits in this base, and wraps at 64 bits."""


def codes_of(words: Iterable[str]) -> Codes:
    """Unlike hash(), the same in every process."""
    return np.fromiter(
        (int.from_bytes(blake2b(w.encode(), digest_size=8).digest()) for w in words), np.uint64
    )


@dataclass(frozen=True, eq=False)
class Phrases:
    codes: Codes
    lengths: Rows

    def __getitem__(self, which: Rows | Flags) -> "Phrases":
        return Phrases(self.codes[which], self.lengths[which])

    def __add__(self, after: "Phrases") -> "Phrases":
        shifted = self.codes * BASE ** after.lengths.astype(np.uint64)
        return Phrases(shifted + after.codes, self.lengths + after.lengths)


class Texts:
    """The words of many texts, end to end. Each is a position in the vocabulary."""

    def __init__(self, texts: Iterable[Iterable[str]]) -> None:
        positions: defaultdict[str, int] = defaultdict(count().__next__)
        words, ends = array("i"), array("i", [0])
        for text in texts:
            words.extend(map(positions.__getitem__, text))
            ends.append(len(words))
        self.words: Rows = np.asarray(words)
        self.starts: Rows = np.asarray(ends)[:-1]
        self.lengths: Rows = np.diff(ends)
        self.codes = codes_of(positions)
        """Of the vocabulary."""
        self._vocabulary = " ".join(positions)

    def __len__(self) -> int:
        return len(self.lengths)

    def vocabulary(self) -> list[str]:
        return self._vocabulary.split()

    def owners(self) -> Rows:
        """The text of each word."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def words_in(self, rows: Rows) -> tuple[Rows, Codes]:
        """Each word of each of these texts, after the text's position among them."""
        which, at = runs(self.starts[rows], self.lengths[rows])
        return which, self.codes[self.words[at]]

    def spans(self, rows: Rows, start: Rows | int, end: Rows) -> Phrases:
        """The words from `start` up to `end`, in each of these texts."""
        first, lengths = self.starts[rows] + start, end - start
        codes, longer = np.zeros(len(rows), np.uint64), np.arange(len(rows))
        for offset in range(lengths.max(initial=0)):
            longer = longer[lengths[longer] > offset]
            codes[longer] = codes[longer] * BASE + self.codes[self.words[first[longer] + offset]]
        return Phrases(codes, lengths)

    def whole(self, rows: Rows) -> Phrases:
        return self.spans(rows, 0, self.lengths[rows])
