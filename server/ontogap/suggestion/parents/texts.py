"""Words and runs of words as numbers, which can be joined and looked up in bulk."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from ontogap.matching import word_rows
from ontogap.matching.word_rows import Codes, Flags, WordRows
from ontogap.suggestion.parents.arrays import Rows

BASE = np.uint64(word_rows.BASE)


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
    """Rows of words, with codes that can be stored."""

    def __init__(self, rows: WordRows) -> None:
        self.rows, self.lengths = rows, rows.sizes.astype(np.int32)
        self.codes = codes_of(rows.words)
        """Of the vocabulary."""

    def __len__(self) -> int:
        return len(self.lengths)

    def words(self) -> tuple[Rows, Codes]:
        """Each word of each text, after the text's row."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths), self.codes[self.rows.numbers]

    def spans(self, rows: Rows, start: Rows | int, end: Rows) -> Phrases:
        """The words from `start` up to `end`, in each of these texts."""
        first, lengths = self.rows.starts[rows] + start, end - start
        codes, longer = np.zeros(len(rows), np.uint64), np.arange(len(rows))
        for offset in range(lengths.max(initial=0)):
            longer = longer[lengths[longer] > offset]
            codes[longer] = codes[longer] * BASE + self.codes[self.rows.numbers[first[longer] + offset]]
        return Phrases(codes, lengths)

    def whole(self, rows: Rows) -> Phrases:
        return self.spans(rows, 0, self.lengths[rows])
