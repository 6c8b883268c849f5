"""The words of a label, and which of them is its head."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ontogap.corpus.normalise import WORD
from ontogap.matching.names import name_key
from ontogap.suggestion.parents.arrays import Rows, runs
from ontogap.suggestion.parents.texts import Phrases, Texts, codes_of

Words = tuple[str, ...]

_QUALIFIER = re.compile(
    r",\s|\s(?:\(|(?:at|by|due|during|for|from|in|into|involved|of|on|to|under|via|with|without)\s)", re.I
)


def words_of(text: str) -> Words:
    return tuple(name_key(text).split())


def core_of(text: str, words: Words) -> Words:
    """Those of a text's words that lead up to its head noun: "basal cell of the skin" gives "basal cell"."""
    if qualifier := _QUALIFIER.search(text):
        words = words[: len(WORD.findall(text, 0, qualifier.start()))]
    while len(words) > 1 and (words[-1].isdigit() or len(words[-1]) == 1 or words[-1] == "type"):
        words = words[:-1]
    return words


def heads(text: str) -> list[str]:
    """The keys of the terms that a label is built on, longest first: "sour cream" is built on "cream"."""
    words = words_of(text)
    core = core_of(text, words)
    ends = (whole[start:] for start in range(len(core)) for whole in (words, core))
    return [" ".join(end) for end in sorted(set(ends) - {words}, key=lambda end: (-len(end), end))]


class Labels(Texts):
    def __init__(self, texts: Sequence[str]) -> None:
        cores: list[int] = []

        def split() -> Iterator[Words]:
            for text in texts:
                words = words_of(text)
                cores.append(len(core_of(text, words)))
                yield words

        super().__init__(split())
        self.cores: Rows = np.array(cores, np.int32)
        """How many words lead up to the head noun."""

    def nouns(self) -> Rows:
        """Each head noun's position in the vocabulary, or -1."""
        return np.where(self.cores > 0, np.append(self.words, -1)[self.starts + self.cores - 1], -1)

    def heads(self, rows: Rows) -> tuple[Rows, Phrases]:
        """What `heads` gives for each of these labels, in no order, after the label's position among them."""
        cores, lengths = self.cores[rows], self.lengths[rows]
        which, start = runs(0, cores)
        end = np.append(lengths[which], cores[which])
        wanted = np.append(start > 0, (cores < lengths)[which])
        which, start = np.tile(which, 2)[wanted], np.tile(start, 2)[wanted]
        return which, self.spans(rows[which], start, end[wanted])

    def marks(self) -> dict[str, Rows]:
        """Codes for the parts of a label that siblings tend to share."""
        every, nouns = np.arange(len(self)), self.nouns()
        parts = {
            "head noun": np.append(self.codes, np.uint64(0))[nouns],
            "last two words": self.spans(every, np.maximum(self.cores - 2, 0), self.cores).codes,
            "last letters": codes_of([*(word[-3:] for word in self.vocabulary()), ""])[nouns],
            "first word": self.spans(every, 0, np.minimum(self.lengths, 1)).codes,
        }
        return {name: codes.astype(np.uint32) for name, codes in parts.items()}
