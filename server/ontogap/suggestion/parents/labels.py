"""The words of a label, and which of them is its head."""

import re
from collections.abc import Sequence

import numpy as np

from ontogap.corpus.normalise import WORD
from ontogap.matching.names import name_key
from ontogap.matching.word_rows import Flags, WordRows
from ontogap.suggestion.parents.arrays import Rows, runs
from ontogap.suggestion.parents.texts import Phrases, Texts, codes_of

_QUALIFIER = re.compile(
    r",\s|\s(?:\(|(?:at|by|due|during|for|from|in|into|involved|of|on|to|under|via|with|without)\s)", re.I
)


class Labels(Texts):
    def __init__(self, texts: Sequence[str], keys: WordRows) -> None:
        super().__init__(keys)
        self.cores = self.lengths.copy()
        """How many words lead up to the head noun: two in "basal cell of the skin" and in "T cell type 2"."""
        for row, qualifier in enumerate(map(_QUALIFIER.search, texts)):
            if qualifier:
                self.cores[row] = len(WORD.findall(texts[row], 0, qualifier.start()))
        np.minimum(self.cores, self.lengths, out=self.cores)
        is_index = keys.flags(lambda word: word.isdigit() or len(word) == 1 or word == "type")
        rows = np.flatnonzero(self.cores > 1)
        while len(rows):
            rows = rows[is_index[keys.numbers[keys.starts[rows] + self.cores[rows] - 1]]]
            self.cores[rows] -= 1
            rows = rows[self.cores[rows] > 1]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Labels":
        return cls(texts, WordRows.of(name_key(text).split() for text in texts))

    def nouns(self) -> Rows:
        """Each head noun's place in the vocabulary, or -1."""
        return self._words_at(self.cores - 1)

    def _words_at(self, places: Rows | int) -> Rows:
        words = np.append(self.rows.numbers, -1)[self.rows.starts[:-1] + places]
        return np.where(self.cores > 0, words, -1)

    def heads(self, rows: Rows) -> tuple[Rows, Rows, Rows]:
        """The row, start and end of each shorter term that a label is built on: "cream" in "sour cream"."""
        which, start = runs(0, self.cores[rows])
        row = rows[which]
        wanted = np.append(start > 0, self.cores[row] < self.lengths[row])
        end = np.append(self.lengths[row], self.cores[row])
        return np.tile(row, 2)[wanted], np.tile(start, 2)[wanted], end[wanted]

    def keys_of_heads(self) -> list[list[str]]:
        """For each label, longest first."""
        keys: list[list[str]] = [[] for _ in self.lengths]
        heads = np.column_stack(self.heads(np.arange(len(self)))).tolist()
        for row, start, end in sorted(heads, key=lambda head: head[1] - head[2]):
            keys[row].append(" ".join(self.rows.row(row)[start:end]))
        return keys

    def end_in(self, rows: Rows, phrases: Phrases) -> Flags:
        """Whether each of these labels is its phrase with words before it, and has the same head noun."""
        ends = (self.lengths[rows], self.cores[rows])
        tails = (self.spans(rows, np.maximum(end - phrases.lengths, 0), end).codes for end in ends)
        return np.asarray(np.logical_and(*(tail == phrases.codes for tail in tails)))

    def marks(self) -> dict[str, Rows]:
        """Codes for the parts of a label that siblings tend to share."""
        words, nouns, firsts = [*self.rows.words, ""], self.nouns(), self._words_at(0)
        parts = {
            "head noun": np.append(self.codes, np.uint64(0))[nouns],
            "last two words": self.spans(
                np.arange(len(self)), np.maximum(self.cores - 2, 0), self.cores
            ).codes,
            "last letters": codes_of(word[-3:] for word in words)[nouns],
            "first letters": codes_of(word[:4] for word in words)[firsts],
        }
        return {name: codes.astype(np.uint32) for name, codes in parts.items()}
