"""How far two entities' names share their words, by what the ontologies' own synonyms say of each word."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, combinations

import numpy as np
from rapidfuzz.distance import Indel, Prefix
from scipy.sparse import csr_array

from ontogap.alignment.arrays import Positions, Sparse, bounds_of, crossed, sets_of
from ontogap.alignment.sides import Side, Wording
from ontogap.matching.learning import Numbers

_IMPLIED = 0.4
"""What remains of the weight of a word that the other entity's ancestors have."""
_NAMES_COMPARED = 12
_PAIRS_COMPARED = 3
_SHORTEST_STEM = 4


class _Wordings:
    """One side's wordings in a row, each as the set of its words' numbers."""

    def __init__(self, side: Side, numbers: dict[str, int]) -> None:
        wordings = list(chain.from_iterable(side.wordings))
        self.bounds = bounds_of(side.wordings)
        self.counts = np.diff(self.bounds)
        self.trust = np.array([wording.trust for wording in wordings])
        self.words = sets_of([[numbers[word] for word in each.words] for each in wordings], len(numbers))
        # The words that go without saying: "trapezius", under "muscle", is the trapezius muscle.
        self.context = side.above.astype(bool) @ self.words[self.bounds[:-1]]
        self.context.sort_indices()


class Vocabulary:
    def __init__(self, first: Side, second: Side, background: Iterable[list[Wording]] = ()) -> None:
        entities = [*first.wordings, *second.wordings]
        uses = Counter(word for names in entities for word in frozenset().union(*(n.words for n in names)))
        self._words = sorted(uses)
        numbers = {word: number for number, word in enumerate(self._words)}
        self._weights = np.log1p(len(entities) / np.array([uses[word] for word in self._words]))
        self._openings = np.unique([word[:2] for word in self._words], return_inverse=True)[1]
        self._ours, self._theirs = _Wordings(first, numbers), _Wordings(second, numbers)

        own = ([name for name in names if not name.borrowed] for names in entities)
        swapped = (pair for names in chain(own, background) for pair in _swapped_words(names))
        ends = np.array([(numbers[a], numbers[b]) for a, b in swapped if a in uses and b in uses], np.intp)
        swaps = csr_array((np.ones(len(ends)), tuple(ends.reshape(-1, 2).T)), (len(uses), len(uses)))
        self._swaps = swaps + swaps.T

    def overlaps(self, firsts: Positions, seconds: Positions) -> Numbers:
        """For each pair of entities, the share of their best names' weight that has a counterpart.

        Rare words weigh most.
        """
        ours, theirs = self._ours, self._theirs
        links, one, other = self._closest_wordings(firsts, seconds)
        left, right = ours.words[one], theirs.words[other]
        shared, missing = 2 * (left.multiply(right) @ self._weights), np.zeros(len(links))
        left, right = left > right, right > left
        pairs, lefts, rights = crossed(np.diff(left.indptr), np.diff(right.indptr))
        lefts, rights = lefts + left.indptr[pairs], rights + right.indptr[pairs]
        likeness = self._likeness(left.indices[lefts], right.indices[rights])
        for words, places, context, entities in (
            (left, lefts, theirs.context, seconds[links]),
            (right, rights, ours.context, firsts[links]),
        ):
            best = np.zeros(words.nnz)
            np.maximum.at(best, places, likeness)
            rows, weights = words.tocoo().row, self._weights[words.indices]
            remaining = np.where(_cells(context, entities[rows], words.indices), _IMPLIED, 1)
            shared += np.bincount(rows, weights * best, len(links))
            missing += np.bincount(rows, weights * (1 - best) * remaining, len(links))
        overlaps = np.zeros(len(firsts))
        trust = np.sqrt(ours.trust[one] * theirs.trust[other])
        np.maximum.at(overlaps, links, trust * shared / (shared + missing))
        return overlaps.round(12)  # So that the order of a sum breaks no tie.

    def _closest_wordings(self, firsts: Positions, seconds: Positions) -> tuple[Positions, ...]:
        """Of each link, the labels, and the two other pairs of names with the fewest words apart."""
        ours, theirs = self._ours, self._theirs
        links, one, other = crossed(ours.counts[firsts], theirs.counts[seconds])
        places = one * theirs.counts[seconds[links]] + other
        one, other = one + ours.bounds[firsts[links]], other + theirs.bounds[seconds[links]]
        left, right = ours.words[one], theirs.words[other]
        closeness = np.diff(left.multiply(right).indptr) / np.diff((left + right).indptr)
        chosen = np.lexsort((-closeness, places > 0, links))[places < _PAIRS_COMPARED]
        return links[chosen], one[chosen], other[chosen]

    def _likeness(self, ones: Positions, others: Positions) -> Numbers:
        swaps, spelled, words = _cells(self._swaps, ones, others), np.zeros(len(ones)), self._words
        # Another beginning makes another word: "afferent" and "efferent".
        rows = np.flatnonzero(self._openings[ones] == self._openings[others])
        spelled[rows] = [_spelled_alike(words[a], words[b]) for a, b in np.c_[ones, others][rows].tolist()]
        likeness: Numbers = np.maximum(swaps / (swaps + 0.5), spelled)
        return likeness


def _cells(matrix: Sparse, rows: Positions, columns: Positions) -> Numbers:
    return np.asarray(matrix[rows, columns] if len(rows) else [])


def _swapped_words(names: list[Wording]) -> set[tuple[str, ...]]:
    """Where two names of one class differ in one word: "gastric fundus" and "stomach fundus"."""
    pairs = combinations((name.words for name in names[:_NAMES_COMPARED]), 2)
    return {tuple(sorted(a ^ b)) for a, b in pairs if len(a) == len(b) and len(a ^ b) == 2}


def _spelled_alike(one: str, other: str) -> float:
    """Two endings of one stem, or a slip of the pen."""
    if not (one.isalpha() and other.isalpha()):
        return 0.0
    stem = Prefix.similarity(one, other)
    if stem >= max(_SHORTEST_STEM, min(len(one), len(other)) - 2, max(len(one), len(other)) - 4):
        return 0.9
    similarity = Indel.normalized_similarity(one, other)
    return similarity if similarity >= 0.85 else 0.0
