"""A document as a trained model reads it. Mentions can start inside "non-woven", so it is cut finely."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ontogap.corpus.abbreviations import defined_abbreviations
from ontogap.corpus.mapping import parse_texts
from ontogap.corpus.normalise import HYPHENS, word_key
from ontogap.corpus.parsing import Parsed
from ontogap.run import Run

_TOKEN = re.compile(rf"(?:[^\W\d_][\u0300-\u036f]*)+|\d+|[^{re.escape(HYPHENS)}\s]")
_LONGEST_SENTENCE = 80


class Words:
    """Runs of letters, runs of digits, and marks other than hyphens."""

    def __init__(self, text: str, parsed: Parsed) -> None:
        tokens = list(_TOKEN.finditer(text))
        self.text = text
        self.starts = [token.start() for token in tokens]
        self.ends = [token.end() for token in tokens]
        self.spellings = [token[0] for token in tokens]
        self.keys = list(map(word_key, self.spellings))
        self.parts_of_speech = [parsed.tags[bisect_right(parsed.starts, at) - 1] for at in self.starts]
        self.long_forms = {wording(short): wording(long) for short, long, _, _ in defined_abbreviations(text)}
        openings = {bisect_left(self.starts, parsed.starts[first]) for first, _ in parsed.sentences}
        self.sentences = [
            (cut, min(cut + _LONGEST_SENTENCE, stop))
            for first, stop in pairwise(sorted({0, *openings, len(tokens)}))
            for cut in range(first, stop, _LONGEST_SENTENCE)
        ]

    def follows_break(self, word: int) -> bool:
        """Whether an empty line stands before it."""
        return self.text.count("\n", self.ends[word - 1], self.starts[word]) > 1

    def touched(self, start: int, end: int) -> tuple[int, int]:
        """The position of the first word that these characters touch, and the position after the last."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)


@lru_cache(maxsize=1 << 16)
def wording(phrase: str) -> str:
    """The key under which a phrase is memorised."""
    return " ".join(map(word_key, _TOKEN.findall(phrase)))


def read_words(texts: Sequence[str], run: Run) -> list[Words]:
    pairs = zip(texts, parse_texts(texts, run), strict=True)
    return [Words(*pair) for pair in pairs]
