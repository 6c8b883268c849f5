"""How far two names share their words, by what the ontologies' own synonyms say of each word."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from rapidfuzz.distance import Indel, Prefix

from ontogap.alignment.sides import Side, Wording, Words

_IMPLIED = 0.4
"""What remains of the weight of a word that the other entity's ancestors have."""
_NAMES_COMPARED = 12
_SHORTEST_STEM = 4


class Vocabulary:
    def __init__(self, first: Side, second: Side, background: Iterable[list[Wording]] = ()) -> None:
        entities = [*first.wordings, *second.wordings]
        uses = Counter(word for names in entities for word in frozenset().union(*(n.words for n in names)))
        self._weights = {word: math.log(1 + len(entities) / count) for word, count in uses.items()}
        self._swaps: defaultdict[str, Counter[str]] = defaultdict(Counter)
        own = ([name for name in names if not name.borrowed] for names in entities)
        for names in (*own, *background):
            for one, other in _swapped_words(names):
                self._swaps[one][other] += 1
                self._swaps[other][one] += 1

    def overlap(self, one: Words, other: Words, one_context: Words, other_context: Words) -> float:
        """The share of the words' weight that has a counterpart. Rare words weigh most."""
        weight = self._weights.__getitem__
        shared = 2 * math.fsum(map(weight, one & other))
        missing = 0.0
        left, right = sorted(one - other), sorted(other - one)
        for words, rivals, context in ((left, right, other_context), (right, left, one_context)):
            for word in words:
                likeness = max([self._likeness(word, rival) for rival in rivals], default=0.0)
                shared += weight(word) * likeness
                missing += weight(word) * (1 - likeness) * (_IMPLIED if word in context else 1)
        return shared / (shared + missing)

    def _likeness(self, one: str, other: str) -> float:
        swaps = self._swaps[one][other] if one in self._swaps else 0
        return max(swaps / (swaps + 0.5), _spelled_alike(one, other))


def _swapped_words(names: list[Wording]) -> set[tuple[str, ...]]:
    """Where two names of one class differ in one word: "gastric fundus" and "stomach fundus"."""
    pairs = combinations((name.words for name in names[:_NAMES_COMPARED]), 2)
    return {tuple(sorted(a ^ b)) for a, b in pairs if len(a) == len(b) and len(a ^ b) == 2}


@lru_cache(maxsize=1 << 16)
def _spelled_alike(one: str, other: str) -> float:
    """Two endings of one stem, or a slip of the pen. Another beginning makes another word: "afferent"."""
    if one[:2] != other[:2] or not (one.isalpha() and other.isalpha()):
        return 0.0
    stem = Prefix.similarity(one, other)
    if stem >= max(_SHORTEST_STEM, min(len(one), len(other)) - 2, max(len(one), len(other)) - 4):
        return 0.9
    similarity = Indel.normalized_similarity(one, other)
    return similarity if similarity >= 0.85 else 0.0
