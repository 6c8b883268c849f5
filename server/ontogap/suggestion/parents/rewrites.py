"""How often each run of words is replaced by another, or dropped, between a label and its parent's."""

import numpy as np

from ontogap.matching.word_rows import is_new
from ontogap.suggestion.parents.arrays import Rows, matches, ranks
from ontogap.suggestion.parents.texts import Phrases, Texts

_KEPT = 20
"""For each run of words."""


class Rewrites:
    def __init__(self, labels: Texts, child: Rows, parent: Rows) -> None:
        below, above = labels.lengths[child], labels.lengths[parent]
        first, other = labels.rows.starts[child], labels.rows.starts[parent]
        start = _agreement(labels.rows.numbers, first, other, 1, np.minimum(below, above))
        end = _agreement(
            labels.rows.numbers, first + below - 1, other + above - 1, -1, np.minimum(below, above) - start
        )
        edges = np.flatnonzero((start + end > 0) & (start + end < below))
        old = labels.spans(child[edges], start[edges], (below - end)[edges]).codes
        new = labels.spans(parent[edges], start[edges], (above - end)[edges])

        order = np.lexsort((new.codes, old))
        firsts = np.flatnonzero(is_new(old[order]) | is_new(new.codes[order]))
        edges, counts = order[firsts], np.diff(firsts, append=len(order))
        order = np.lexsort((edges, -counts, old[edges]))
        order = order[ranks(old[edges[order]]) < _KEPT]
        self._old, self._new, self._counts = (
            old[edges[order]],
            new[edges[order]],
            counts[order].astype(np.int32),
        )

    def of(self, phrases: Phrases) -> tuple[Rows, Phrases, Rows]:
        """For each rewrite: the position of the phrase, what it becomes, and along how many edges."""
        which, at = matches(self._old, phrases.codes)
        return which, self._new[at], self._counts[at]


def _agreement(words: Rows, one: Rows, other: Rows, step: int, limits: Rows) -> Rows:
    """For how many steps the words are the same from each pair of positions."""
    counts, same = np.zeros_like(limits), np.arange(len(limits))
    for offset in range(limits.max(initial=0)):
        same = same[limits[same] > offset]
        same = same[words[one[same] + step * offset] == words[other[same] + step * offset]]
        counts[same] += 1
    return counts
